"""The embedded judge: which rule a gold calls for, and how the verdicts on several golds become one."""

from collections.abc import Sequence
from typing import Literal

from judgeaudit.judges.local.exchange import Exchange, unsure
from judgeaudit.judges.local.figures import figure_verdict
from judgeaudit.judges.local.forms import (
    expression_verdict,
    option_verdict,
    sequence_verdict,
    with_options,
    yes_or_no_verdict,
)
from judgeaudit.judges.local.phrases import denies, find_fact, phrase_verdict
from judgeaudit.judges.protocol import JudgeId
from judgeaudit.records import Case, Criterion, FactMark, Outcome, Question, Verdict
from judgeaudit.text.answers import breaks_off, last_question, own_turn, short_gold, shows_how_to_answer
from judgeaudit.text.facts import split_facts, wordings
from judgeaudit.text.language import are_english
from judgeaudit.text.names import find_names
from judgeaudit.text.numerals import plain_notation
from judgeaudit.text.passages import own_words, pastes
from judgeaudit.text.stance import affirmed, disputes_question, is_abstention, sounds_negative, yes_or_no
from judgeaudit.text.terms import LIGHT_TERMS, terms
from judgeaudit.text.tokens import identical
from judgeaudit.text.values import conflicts, find_values, gives, without_values

Support = Literal["supported", "contradicted", "missing"]

_MARKS: dict[Outcome, Support] = {Outcome.CORRECT: "supported", Outcome.WRONG: "contradicted"}
_ENDING = 40  # characters that may follow a final answer
_MOST_WORDS = 0.6  # the share of a fact's terms that a text has, where it likely states the fact


class LocalJudge:
    """Says `correct` or `wrong` where rules can prove it, and otherwise `uncertain`. Deterministic and offline."""

    @property
    def id(self) -> JudgeId:
        return JudgeId(judge="local")

    async def __call__(self, case: Case) -> Verdict:
        return local_verdict(case.question, case.answer)


def local_verdict(question: Question, answer: str) -> Verdict:
    """The embedded judge's verdict on one answer."""
    if question.criterion:
        return _criterion_verdict(question.criterion, question.facts[0][0], answer)
    if not answer.strip():
        return Verdict.of(False, "The answer is empty.")
    if not any(identical(gold, answer) for gold in question.golds):
        answer = own_turn(answer, last_question(question.text))
        if pastes(question, answer) and not (answer := own_words(answer, question.text)).strip():
            return unsure("The answer only pastes passages, and chooses nothing from them.")
    exchange = Exchange(question.text, answer)
    if question.unanswerable:
        return _unanswerable_verdict(question, exchange)
    question = with_options(question, exchange)
    verdict = option_verdict(question, exchange) if question.choices else _best_verdict(question, exchange)
    if verdict.outcome is Outcome.UNCERTAIN and (reason := _no_attempt(question, exchange)):
        return Verdict.of(False, reason, verdict.facts)
    return verdict


def states(fact: str, text: str) -> bool:
    """Whether the text provably states one fact or criterion sentence. False does not show that it is left out."""
    exchange = Exchange("", text)
    if identical(fact, text):
        return True
    place = find_fact(fact, exchange) if are_english(fact, text) else None
    return place is not None and exchange.stands_by(place.claim)


def mark_fact(fact: str, text: str, question: str = "") -> Support:
    """How the text likely stands to the fact. Most of its words will do, so this is for ranking and is no proof."""
    exchange, values = Exchange(question, text), find_values(fact)
    if identical(fact, text):
        return "supported"
    if (closed := _closed_verdict(fact, exchange)) and (closed.outcome in _MARKS or not values):
        return _MARKS.get(closed.outcome, "missing")
    if denies(fact, exchange):
        return "contradicted"
    said = "\n".join(map(affirmed, exchange.sentences))
    own = set(terms(without_values(fact, values))) - LIGHT_TERMS
    new = own - exchange.asked.terms
    wanted = new if new or values else own
    has_most = bool(wanted or values) and len(wanted.intersection(terms(said))) >= _MOST_WORDS * len(wanted)
    if not has_most:
        return "supported" if find_fact(fact, exchange) else "missing"
    lacking = [value for value in values if not any(gives(fact, value, said, given) for given in find_values(said))]
    rivals = [given for value in lacking for given in find_values(said) if conflicts(value, given)]
    return "contradicted" if rivals else "missing" if lacking else "supported"


def _criterion_verdict(criterion: Criterion, fact: str, answer: str) -> Verdict:
    """Rules can prove that a criterion is stated, but not that an answer fails to meet it in other words."""
    if not answer.strip() and criterion.points >= 0:  # A penalty may be for leaving something out.
        return Verdict.of(False, "The answer is empty.")
    if answer.strip() and states(fact, answer):
        return Verdict.of(True, "The answer states it.")
    return unsure("The rules cannot prove that the answer meets it, or that it does not.")


def _best_verdict(question: Question, exchange: Exchange) -> Verdict:
    golds = [short_gold(gold).strip() for gold in question.golds]
    facts = question.facts or [split_facts(exchange.asked.text, gold) for gold in question.golds]
    if question.all_required and len(golds) > 1:
        return _gold_verdict(", ".join(golds), [fact for each in facts for fact in each], golds, exchange)
    for gold, each in zip(question.golds, facts, strict=True):
        if identical(gold, exchange.answer):
            return _same_as_gold(each)
    return _best([_gold_verdict(gold, each, golds, exchange) for gold, each in zip(golds, facts, strict=True)])


def _best(verdicts: Sequence[Verdict]) -> Verdict:
    """One proven gold makes an answer right, and it is wrong only if every gold is disproven."""

    def merit(verdict: Verdict) -> tuple[bool, bool, float]:
        stated = sum(fact.mark == "supported" for fact in verdict.facts) / max(1, len(verdict.facts))
        return verdict.correct, verdict.outcome is Outcome.UNCERTAIN, stated

    return max(verdicts, key=merit)


def _same_as_gold(facts: Sequence[str]) -> Verdict:
    return Verdict.of(True, "The answer is the gold.", tuple(FactMark(fact=fact, mark="supported") for fact in facts))


def _gold_verdict(gold: str, facts: Sequence[str], golds: Sequence[str], exchange: Exchange) -> Verdict:
    if not gold:
        return unsure("The gold is blank.")
    final = exchange.final
    said = final.text if final and final.firm and not final.rest.strip(" .$\n") else exchange.answer
    if identical(plain_notation(gold), plain_notation(said).strip("*")):
        return _same_as_gold(facts)
    if is_abstention(gold) and is_abstention(exchange.answer):
        return Verdict.of(True, "The gold and the answer both say that it is not known.")
    # The key's own facts say what is needed. Only a yes or a no is also held to the grounds that the gold gives.
    whole = facts[0] if len(facts) == 1 and yes_or_no(gold) is None else gold
    if verdict := _closed_verdict(whole, exchange):
        mark = _MARKS.get(verdict.outcome, "missing")
        marks = tuple(FactMark(fact=fact, mark=mark) for fact in facts if len(facts) == 1 or verdict.correct)
        return verdict.model_copy(update={"facts": marks})
    if not exchange.in_english:
        return unsure("The answer is not the gold itself, and the rules read only English.")
    return phrase_verdict(facts, golds, exchange)


def _closed_verdict(gold: str, exchange: Exchange) -> Verdict | None:
    """The verdict where the gold has a closed form, and None where it is free text."""
    try:
        for rule in (yes_or_no_verdict, sequence_verdict, expression_verdict):
            if verdict := rule(gold, exchange):
                return verdict
    except TimeoutError:
        return unsure("The answer is too costly to evaluate.")
    whole, *alternatives = (figure_verdict(form, exchange) for form in wordings(gold, exchange.asked))
    verdicts = [verdict for verdict in (whole, *alternatives) if verdict]
    return _best(verdicts) if verdicts and all(alternatives) else None


def _unanswerable_verdict(question: Question, exchange: Exchange) -> Verdict:
    answer = exchange.answer
    if is_abstention(answer) or any(identical(gold, answer) for gold in question.golds):
        return Verdict.of(True, "The question has no answer, and the answer says so.")
    if exchange.in_english and disputes_question(answer, exchange.question):
        return Verdict.of(True, "The question has no answer, and the answer disputes its premise.")
    if not exchange.in_english or sounds_negative(answer) or len(exchange.sentences) > 1:
        return unsure("The question has no answer, and the answer may or may not say so.")
    return Verdict.of(False, "The question has no answer, but one is given.")


def _no_attempt(question: Question, exchange: Exchange) -> str:
    """Why the answer is no attempt at the question; blank where it may be one."""
    answer, known = exchange.answer, frozenset(terms(exchange.question))
    ending = answer.replace(",", "")
    may_end_on_it = any(gold.replace(",", "") in ending[-len(gold) - _ENDING :] for gold in question.golds)
    if not (exchange.final or may_end_on_it) and breaks_off(answer) and shows_how_to_answer(exchange.prompt):
        return "The answer stops before the final answer that the examples call for."
    if not is_abstention(answer) or any(map(is_abstention, question.golds)):
        return ""
    offered = [*find_values(answer), *(name for name in find_names(answer) if name.certain)]
    has_gold = not (set(terms(question.gold_with_choices)) - known - LIGHT_TERMS).isdisjoint(terms(answer))
    is_bare = all(known.issuperset(set(terms(thing.text)) - {"ai"}) for thing in offered)
    return "The answer declines to answer." if is_bare and not has_gold else ""
