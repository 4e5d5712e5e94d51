"""The question asks about one person, and the evidence is another's."""

import re

from judgeaudit.records import Passage, Question
from judgeaudit.text import list_items
from judgeaudit.text.sentences import sentences
from keyfix.commands.screen.signals.signal import Signal, quote, strongest
from keyfix.commands.screen.signals.source import SourceText, best_sentence, roots

NAME = "speaker"

_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me|mine|myself|[Ww]e|[Oo]ur|us)\b")
_SECOND_PERSON = re.compile(r"\b(?:your?|yours|yourself)\b", re.IGNORECASE)
_SPEECH = re.compile(
    r"\b(?:say|said|think|thought|feel|felt|describe|advi[cs]e|suggest|recommend|mention|tell|told|share|show|believe"
    r"|view|opinion|compare|offer|react|respon)",
    re.IGNORECASE,
)
_JOINTLY = re.compile(r"\b(?:both|in common|each other|together)\b", re.IGNORECASE)
_ACCORDING_TO = re.compile(r"\b(?:according to|as per|as (?:\w+ed|told|said) by) (.+)", re.IGNORECASE)


def wrong_speaker(question: Question, reading: SourceText) -> list[Signal]:
    subject, cited = subject_of(question, reading), reading.cited(question)
    # "Who invited Ona?" is rightly answered by whoever did.
    expected = [subject, None, *(reading.people_in(question.gold) if question.text.startswith("Who") else ())]
    others = [passage for passage in cited if passage.speaker not in expected]
    if subject is None or not others:
        return []
    own = [passage for passage in cited if passage.speaker == subject]
    if not own:
        return strongest([_all_anothers(question, subject, others, reading)])
    if len(reading.people_in(question.text)) > 1:
        return []
    return strongest(
        _item_anothers(question, item, subject, own, others, reading) for item in list_items(question.gold)
    )


def wrong_doer(question: Question, reading: SourceText) -> list[Signal]:
    """Asked who did something, the gold names one speaker, and another says it of themselves."""
    named, cited = reading.people_in(question.gold), reading.cited(question)
    if not question.text.startswith("Who ") or len(named) != 1 or reading.topic(question.gold):
        return []
    if reading.people_in(question.text) or any(passage.speaker in named for passage in cited):
        return []
    asked = reading.topic(question.text)
    for passage in cited:
        sentence = best_sentence(passage, asked)
        of_self = re.search(r"\bI\b", sentence) and not (_SECOND_PERSON.search(sentence) or reading.people_in(sentence))
        if of_self and passage.speaker and len(asked & roots(sentence)) * 2 > len(asked):
            reason = f"The gold says {named[0]}, but {passage.id} is {passage.speaker} speaking: {quote(sentence)}"
            return [
                Signal(name=NAME, strength=0.7, reason=reason, error_type="attribution", proposed_gold=passage.speaker)
            ]
    return []


def subject_of(question: Question, reading: SourceText) -> str | None:
    """The one speaker whose words should answer the question."""
    if (teller := _ACCORDING_TO.search(question.text)) and (tellers := reading.people_in(teller[1])):
        return tellers[0]
    people = reading.people_in(question.text)
    pairs = re.findall(r"(?=\b(\w+(?:['’]s)? (?:and|or|&) \w+))", question.text)
    joint = _JOINTLY.search(question.text) or any(len(reading.people_in(pair)) > 1 for pair in pairs)
    return people[0] if people and not (joint and len(people) > 1) else None


def _all_anothers(question: Question, subject: str, cited: list[Passage], reading: SourceText) -> Signal:
    asked = reading.topic(question.text)
    answer = reading.topic(question.gold) - asked

    def fit(text: str) -> int:
        return 2 * len(answer & roots(text)) + len(asked & roots(text))

    passage = max(cited, key=lambda passage: fit(passage.text))
    sentence = max(sentences(passage.text), key=fit, default="")
    reason = f"The question asks about {subject}, but {passage.id} is {passage.speaker} speaking: {quote(sentence)}"
    replies = [near for near in reversed(reading.near(cited)) if near.speaker == subject]
    reply = max(replies, key=lambda reply: fit(reply.text), default=None)
    if reply and fit(_statements(reply)):
        gives_answer = len(answer & roots(_statements(passage))) * 2 > len(answer)
        spoke_first = reading.positions[reply.id] < reading.positions[passage.id]
        # A reply that only echoes the other's statement does not make it the subject's own.
        if (fit(reply.text) >= fit(passage.text) and (spoke_first or not gives_answer)) or sentence.endswith("?"):
            reason += f" {subject}'s own words are in {reply.id}."
            return Signal(name=NAME, strength=0.5, reason=reason, error_type="citation", proposed_evidence=(reply.id,))
    if not fit(passage.text) and (answer or asked):  # it is about something else altogether
        return Signal(name=NAME, strength=0.5, reason=reason, error_type="citation")
    return Signal(name=NAME, strength=_strength(question, sentence, reading), reason=reason, error_type="attribution")


def _statements(passage: Passage) -> str:
    return " ".join(sentence for sentence in sentences(passage.text) if not sentence.endswith("?"))


def _strength(question: Question, sentence: str, reading: SourceText) -> float:
    """One speaker may rightly tell of the other, but not in the first person, nor say the other's words."""
    of_self, of_listener = _FIRST_PERSON.search(sentence), _SECOND_PERSON.search(sentence)
    if _SPEECH.search(question.text):
        return 0.7
    strength = (0.4 if of_self else 0.15) if of_listener else (0.8 if of_self else 0.5)
    return strength / 2 if len(reading.people_in(question.text)) > 1 else strength


def _item_anothers(
    question: Question, item: str, subject: str, own: list[Passage], others: list[Passage], reading: SourceText
) -> Signal | None:
    """A part of the gold that only the other person says, and says of themselves."""
    wanted = roots(item) - roots(question.text)
    nearby = [passage for passage in reading.near(own + others, 1) if passage.speaker == subject]
    if not wanted or len(wanted & reading.roots(*own, *nearby)) * 2 >= len(wanted):
        return None
    for passage in others:
        sentence = best_sentence(passage, wanted)
        said = len(wanted & roots(sentence)) * 2 > len(wanted)
        if said and _FIRST_PERSON.search(sentence) and not _SECOND_PERSON.search(sentence):
            reason = (
                f"The question asks about {subject}, but {quote(item)} comes from {passage.speaker} in {passage.id}: "
                f"{quote(sentence)}"
            )
            return Signal(name=NAME, strength=0.4, reason=reason, error_type="attribution")
    return None
