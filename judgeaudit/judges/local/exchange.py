"""A question and its answer, read once for all the rules."""

from dataclasses import dataclass
from functools import cached_property

from judgeaudit.records import FactMark, Outcome, Verdict
from judgeaudit.text.answers import FinalAnswer, declared, last_question, takes_back
from judgeaudit.text.language import are_english
from judgeaudit.text.numerals import plain_notation
from judgeaudit.text.questions import Asked, read_question
from judgeaudit.text.sentences import answering_sentences, sentences

_LONGEST_QUESTION = 400  # characters; a longer one holds a passage too


def unsure(reason: str, facts: tuple[FactMark, ...] = ()) -> Verdict:
    return Verdict(outcome=Outcome.UNCERTAIN, reason=reason, facts=facts)


@dataclass(frozen=True)
class Exchange:
    prompt: str  # the question as the key has it, which may open with worked examples
    answer: str  # the system's own words, without its hidden reasoning or anything that it ran on to

    @cached_property
    def question(self) -> str:
        return last_question(self.prompt)

    @cached_property
    def asked(self) -> Asked:
        """What is asked for. A passage that stands in the question is no part of that, since it may hold the gold."""
        if len(self.question) <= _LONGEST_QUESTION:
            return read_question(self.question)
        said = sentences(self.question) or [""]
        return read_question(next((sentence for sentence in reversed(said) if sentence.endswith("?")), said[-1]))

    @cached_property
    def in_english(self) -> bool:
        return are_english(self.question, self.answer)

    @cached_property
    def final(self) -> FinalAnswer | None:
        return declared(self.answer)

    @cached_property
    def statement(self) -> str:
        """The declared answer, or the whole answer where none is declared."""
        return self.final.text if self.final else self.answer

    @cached_property
    def sentences(self) -> list[str]:
        """The sentences of the whole answer, without markup."""
        return answering_sentences(plain_notation(self.answer))

    @cached_property
    def claims(self) -> list[str]:
        """The sentences of `statement`, without markup."""
        return answering_sentences(plain_notation(self.final.text)) if self.final else self.sentences

    def stands_by(self, claim: int) -> bool:
        """Whether the claim at this position is no question, and nothing from there on takes it back."""
        if self.claims[claim].endswith("?"):
            return False
        return self.final.firm if self.final else not takes_back("_ " + "\n".join(self.claims[claim:]))
