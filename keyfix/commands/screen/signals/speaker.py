"""The question asks about one person, and the evidence is another's."""

from judgeaudit.records import Passage, Question
from judgeaudit.text import list_items
from judgeaudit.text.questions import Cue, read_question
from judgeaudit.text.sentences import sentences
from judgeaudit.text.speech import coupled_words, speaks_as_doer, speaks_of_listener, speaks_of_self
from judgeaudit.text.terms import roots
from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.signal import Ground, Signal, quote, strongest
from keyfix.commands.screen.signals.source import SourceText, best_sentence


def wrong_speaker(question: Question, reading: SourceText) -> list[Signal]:
    subject, cited = subject_of(question, reading), reading.cited(question)
    # "Who invited Ona?" is rightly answered by whoever did.
    expected = [subject, None, *(reading.people_in(question.gold) if _asks_who(question) else ())]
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
    if not _asks_who(question) or len(named) != 1 or reading.topic(question.gold):
        return []
    if reading.people_in(question.text) or any(passage.speaker in named for passage in cited):
        return []
    asked = reading.topic(question.text)
    for passage in cited:
        sentence = best_sentence(passage, asked)
        of_self = speaks_as_doer(sentence) and not (speaks_of_listener(sentence) or reading.people_in(sentence))
        if of_self and passage.speaker and len(asked & roots(sentence)) * 2 > len(asked):
            reason = f"The gold says {named[0]}, but {passage.id} is {passage.speaker} speaking: {quote(sentence)}"
            return [grounds.ANOTHER_DID_IT(reason, passage.id, gold=passage.speaker)]
    return []


def subject_of(question: Question, reading: SourceText) -> str | None:
    """The one speaker whose words should answer the question."""
    asked = read_question(question.text)
    if tellers := reading.people_in(asked.teller):
        return tellers[0]
    people = reading.people_in(question.text)
    joint = asked.has(Cue.JOINT) or any(len(reading.people_in(pair)) > 1 for pair in coupled_words(question.text))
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
            return grounds.ANOTHERS_TURN_CITED(reason, passage.id, reply.id, evidence=[reply.id])
    if not fit(passage.text) and (answer or asked):  # it is about something else altogether
        return grounds.ANOTHERS_TURN_CITED(reason, passage.id)
    if read_question(question.text).has(Cue.SPEECH):
        return grounds.ANOTHERS_WORDS(reason, passage.id)
    return _by_voice(sentence)(reason, passage.id, share=0.5 if len(reading.people_in(question.text)) > 1 else 1)


def _asks_who(question: Question) -> bool:
    return read_question(question.text).wh in ("who", "whose")


def _statements(passage: Passage) -> str:
    return " ".join(sentence for sentence in sentences(passage.text) if not sentence.endswith("?"))


def _by_voice(sentence: str) -> Ground:
    """One speaker may rightly tell of the other, but not in the first person."""
    if speaks_of_listener(sentence):
        return grounds.ANOTHER_OF_BOTH if speaks_of_self(sentence) else grounds.ANOTHER_OF_THE_SUBJECT
    return grounds.ANOTHER_OF_THEMSELVES if speaks_of_self(sentence) else grounds.ANOTHER_OF_NEITHER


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
        if said and speaks_of_self(sentence) and not speaks_of_listener(sentence):
            reason = (
                f"The question asks about {subject}, but {quote(item)} comes from {passage.speaker} in {passage.id}: "
                f"{quote(sentence)}"
            )
            return grounds.ANOTHERS_ITEM(reason, passage.id)
    return None
