"""The question asks about one person, and the evidence is another's."""

from judgeaudit.records import Passage, Question
from judgeaudit.text.dialogue import coupled_words, speaks_of_listener, speaks_of_self
from judgeaudit.text.questions import Cue, read_question
from judgeaudit.text.sentences import sentences
from judgeaudit.text.terms import roots
from keyfix.commands.screen.signals.grounds import ANOTHER_SPEAKER, SAID_ELSEWHERE, Signal, quote
from keyfix.commands.screen.signals.source import SourceText

# The share of the full strength, by whether a sentence speaks of its speaker and of its listener.
_BY_VOICE = {(True, False): 1, (False, False): 0.6, (True, True): 0.5, (False, True): 0.2}


def wrong_speaker(question: Question, source: SourceText) -> list[Signal]:
    asked, cited = read_question(question.text), source.cited(question)
    people = source.people_in(asked.teller) or source.people_in(question.text)
    # "Who invited Ona?" is rightly answered by whoever did.
    answerers = source.people_in(question.gold) if asked.wh in ("who", "whose") else []
    is_joint = asked.has(Cue.JOINT) or any(len(source.people_in(pair)) > 1 for pair in coupled_words(question.text))
    subjects = people or (answerers if not source.topic(question.gold) else [])
    speakers = {passage.speaker for passage in cited}
    others = [passage for passage in cited if passage.speaker not in (*answerers, None)]
    if not subjects or not others or subjects[0] in speakers or (is_joint and len(people) > 1):
        return []
    return _borrowed_evidence(question, subjects[0], others, source, is_the_gold=not people)


def _borrowed_evidence(
    question: Question, subject: str, cited: list[Passage], source: SourceText, is_the_gold: bool
) -> list[Signal]:
    """Only another person is cited. Either the subject is wrong, or the subject's own turn should have been cited."""
    asked = source.topic(question.text)
    answer = source.topic(question.gold) - asked

    def fit(text: str) -> int:
        return 2 * len(answer & roots(text)) + len(asked & roots(text))

    passage = max(cited, key=lambda passage: fit(passage.text))
    sentence = max(sentences(passage.text), key=fit, default="")
    lead = "The gold says" if is_the_gold else "The question asks about"
    reason = f"{lead} {subject}, but {passage.id} is {passage.speaker} speaking: {quote(sentence)}"
    replies = [near for near in reversed(source.near(cited)) if near.speaker == subject]
    reply = max(replies, key=lambda reply: fit(reply.text), default=None)
    if reply and fit(_statements(reply)):
        gives_answer = len(answer & roots(_statements(passage))) * 2 > len(answer)
        spoke_first = source.positions[reply.id] < source.positions[passage.id]
        # A reply that only echoes the other's statement does not make it the subject's own.
        if (fit(reply.text) >= fit(passage.text) and (spoke_first or not gives_answer)) or sentence.endswith("?"):
            reason += f" {subject}'s own words are in {reply.id}."
            return [SAID_ELSEWHERE(reason, passage.id, reply.id, evidence=[reply.id])]
    if not fit(passage.text) and (answer or asked):  # The passage is about something else altogether.
        return [SAID_ELSEWHERE(reason, passage.id)]
    share = _BY_VOICE[speaks_of_self(sentence), speaks_of_listener(sentence)]
    if is_the_gold and share < 1:  # Anyone may tell who did a thing, unless they say that they did it themselves.
        return []
    if read_question(question.text).has(Cue.SPEECH):  # What someone said must be in their own turn.
        share = 1
    elif len(source.people_in(question.text)) > 1:
        share /= 2
    return [ANOTHER_SPEAKER(reason, passage.id, share=share, gold=passage.speaker if is_the_gold else None)]


def _statements(passage: Passage) -> str:
    return " ".join(sentence for sentence in sentences(passage.text) if not sentence.endswith("?"))
