"""How a text stands to one fact."""

import re
from collections.abc import Sequence

from judgeaudit.judges.local.alternatives import wordings
from judgeaudit.judges.local.fact import Fact, Mark, read_fact
from judgeaudit.judges.local.figures import mark_values
from judgeaudit.judges.local.roles import reverses, swaps_people
from judgeaudit.judges.local.substitution import contrasts, turns_a_small_word
from judgeaudit.judges.local.wording import says
from judgeaudit.text.names import is_namesake
from judgeaudit.text.questions import Asked, read_question
from judgeaudit.text.sentences import answering_sentences, concludes
from judgeaudit.text.stance import affirmed, denied_terms, negations, sounds_negative, stance, yes_or_no
from judgeaudit.text.terms import LIGHT_TERMS, terms, vocabulary
from judgeaudit.text.tokens import identical, words
from judgeaudit.text.values import has_code

_EARLIER = re.compile(r"\b(?:first|earlier)\b")
_DENIES_OUTRIGHT = re.compile(r"(?:The answer|It) (?:is|was) not\b")
_ECHO = 4  # words in a row that repeat the question


def mark_fact(fact: str, text: str, question: str = "") -> Mark:
    """Whether the text supports the fact, contradicts it or leaves it out."""
    if identical(fact, text):
        return "supported"
    return mark_sentences(fact, answering_sentences(text), read_question(question))


def states(fact: str, text: str) -> bool:
    """Whether the text provably states one fact or criterion sentence."""
    return mark_fact(fact, text) == "supported"


def mark_sentences(fact: str, sentences: Sequence[str], asked: Asked, listed: frozenset[str] = frozenset()) -> Mark:
    """`mark_fact` for a text and a question already read. `listed` holds the terms of the gold's other facts."""
    if (wanted := yes_or_no(fact)) is not None:
        said = stance(sentences, asked)
        return "missing" if said is None else "supported" if said == wanted else "contradicted"
    if any(is_namesake(fact, sentence) for sentence in sentences):
        return "contradicted"
    marks = []
    for wording in wordings(fact, asked):
        marks.append(_mark_wording(read_fact(wording, asked, listed), sentences, asked))
        if marks[-1] == "supported":
            return "supported"
    return marks[0]


def _mark_wording(fact: Fact, sentences: Sequence[str], asked: Asked) -> Mark:
    denied = denied_terms(fact.text)
    standing = [_standing(sentence, fact, denied, asked) for sentence in sentences]
    mark = _mark_content(fact, standing, asked)
    if mark == "supported":
        return "contradicted" if _is_reversed(fact, denied, sentences, standing) else mark
    if standing != list(sentences) and _mark_content(fact, sentences, asked) == "supported":
        return "contradicted"
    return mark


def _standing(sentence: str, fact: Fact, denied: frozenset[str], asked: Asked) -> str:
    """What the sentence affirms. A negation that the fact or the question has too denies nothing."""
    if not asked.negator:
        return affirmed(sentence, denied, claim=asked.terms)
    echoed = asked.negator in sentence.lower().split()[1:] and negations(sentence) == 1
    echoed &= not _DENIES_OUTRIGHT.match(sentence)
    return affirmed(sentence, denied.union(terms(fact.text)) if echoed else denied)


def _is_reversed(fact: Fact, denied: frozenset[str], sentences: Sequence[str], standing: Sequence[str]) -> bool:
    """Whether the answer has the fact's words, but with a negation more or less."""
    text = "\n".join(sentences)
    if not denied:
        # In "not red, white or blue", the denial of the first word carries on through the rest.
        return bool(fact.terms) and fact.terms[0] in terms(text) and fact.terms[0] not in terms("\n".join(standing))
    if len(sentences) == 1 and fact.text.lower().rstrip(".") in text.lower():
        return negations(text) == negations(fact.text) + 1 and len(terms(text)) <= len(terms(fact.text)) + 3
    return not denied.isdisjoint(terms(text)) and denied.issuperset(fact.terms[1:]) and not sounds_negative(text)


def _mark_content(fact: Fact, sentences: Sequence[str], asked: Asked) -> Mark:
    marks = mark_values(fact, sentences, asked)
    if marks - {"supported"}:
        return "contradicted" if "contradicted" in marks else "missing"
    text = "\n".join(sentences)
    if not all(has_code(text, code) for code in fact.codes):
        return "contradicted" if marks else "missing"
    said = vocabulary(text)
    if reverses(fact.text, said, asked) or swaps_people(said, asked) or turns_a_small_word(fact, said, asked):
        return "contradicted"
    if not fact.terms:
        return "supported" if marks or fact.codes or _quotes(fact.text, text) else "missing"
    if asked.options and asked.terms.issuperset(fact.terms):
        return _mark_choice(fact, sentences, asked)
    answer = vocabulary(_without_echoes(text, fact, asked) if asked.terms.issuperset(fact.terms) else text)
    if contrasts(fact, answer, asked):
        return "contradicted"
    return "supported" if says(fact, answer, asked) else "missing"


def _without_echoes(text: str, fact: Fact, asked: Asked) -> str:
    """Where the question has the fact's words too, to restate the question is not to give them."""
    echoes = _runs(words(asked.text)) - _runs(words(fact.text))
    said = words(text)
    starts = [start for start in range(len(said)) if tuple(said[start : start + _ECHO]) in echoes]
    echoed = {start + offset for start in starts for offset in range(_ECHO)}
    return " ".join(";" if at in echoed else word for at, word in enumerate(said)) if echoed else text


def _runs(said: list[str]) -> set[tuple[str, ...]]:
    return {tuple(said[start : start + _ECHO]) for start in range(len(said) - _ECHO + 1)}


def _quotes(fact: str, text: str) -> bool:
    """For a fact with no content word, such as "The Who", "A" or "∞"."""
    wanted = " ".join(words(fact))
    if not wanted:
        return bool(fact) and fact in text.replace(".", " ").split()
    if fact[0].isupper() and re.search(rf"(?:\w |\"){re.escape(fact)}\b(?! [A-Z]|')|^\(?{re.escape(fact)}[.)] ", text):
        return True
    given = " ".join(words(text))
    return f" {given}".endswith(f" {wanted}") or (" " in wanted and f" {wanted} " in f" {given} ")


def _mark_choice(fact: Fact, sentences: Sequence[str], asked: Asked) -> Mark:
    """Where the question offers options, an answer may name both: it picks the one that it names first."""
    own = asked.options.intersection(fact.terms) or frozenset(fact.terms)
    rivals = asked.options.difference(terms(fact.text))
    rivals = rivals - LIGHT_TERMS or rivals
    for sentence in (*filter(concludes, reversed(sentences)), *sentences):
        if _EARLIER.search(asked.text):
            sentence = " ".join(reversed(sentence.split(" after ", 1)))
        if named := [term for term in dict.fromkeys(terms(sentence)) if term in own or term in rivals]:
            opening = set(named[: len(own)])
            return "supported" if len(opening & own) > len(opening - own) else "contradicted"
    return "missing"
