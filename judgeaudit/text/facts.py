"""A gold's atomic facts."""

import re
from functools import lru_cache

from judgeaudit.records import Question
from judgeaudit.text.amounts import Amount
from judgeaudit.text.lists import list_items
from judgeaudit.text.maths import is_expression, is_worked, short_gold
from judgeaudit.text.names import find_names
from judgeaudit.text.places import is_region
from judgeaudit.text.question_cues import Cue
from judgeaudit.text.questions import Asked, read_question
from judgeaudit.text.sentences import sentences
from judgeaudit.text.stance import yes_or_no
from judgeaudit.text.terms import LIGHT_TERMS, terms
from judgeaudit.text.values import find_values, without_values

# A reason that nobody asked for, and whatever follows it.
_SUBJECT = r"(?=(?:he|she|they|it|I|you|we)\b)"
# "Lisbon, because she found work there"
_REASON = re.compile(rf"[,;]? because |; since |(?:(?:, ?| )since|[,;] as|;) {_SUBJECT}")
# In "Ana Holt, an engineer" the name is the answer.
_APPOSITION = re.compile(r"((?:[A-Z][\w.]* ){1,3}[A-Z]\w*), (?:an?|his|her|their|my) (?:(?! and )[^,]){1,60}")
_YES_OR_NO_END = re.compile(r"[,.;:(–—]| - | (?:because|since|as)\b")  # "No, she sold it"
# What follows these illustrates the gold or leans on it, and cannot stand alone.
_GOVERNS = re.compile(
    r"\b(?:such as|like|including|especially|that|which|who|where|when|how|because|if|or|but|so|while|between)\b", re.I
)
# An item that opens or closes like this points back to the one before.
_LEANS = re.compile(r"(?:their|its|it|them|with|for|from|as|not|then)\b|.*\b(?:it|them)$", re.IGNORECASE)
_NEXT_STEP = re.compile(r",? (?:and )?(?:then|followed by|finally|lastly|after that),? ")  # "Ghent, then Bruges"
_SHORT_STEP = 3  # terms
_LONGEST_WORKING = 8  # sentences or figures that explain one amount
_STEP_OPENING = re.compile(r"^(?:First|Second|Third|Next|Then|Finally|Lastly|After that), ")
_NEW_THING = re.compile(r"(?:an?|the|\d+|two|three|four|five) ")  # "a kite and two boats"
_ALSO_RIGHT = re.compile(r"\balso (?:acceptable|accepted|correct)\b")  # "8 days is also acceptable"
_PREFERENCE = re.compile(r"\bwould prefer\b")  # "The user would prefer"


def fact_sets(question: Question) -> tuple[tuple[str, ...], ...]:
    """The facts of each gold: those that were given, or else the rules' own."""
    return question.facts or tuple(split_facts(question.text, gold) for gold in question.golds)


@lru_cache(maxsize=1024)
def split_facts(question: str, gold: str) -> tuple[str, ...]:
    """The facts that a right answer must give. A gold that yields none is one fact.

    A worked gold is its final answer. Each item of a list and each sentence is a fact. Reasons that nobody asked for
    are left out, and a description stays whole where its pieces would not read alone.
    """
    asked, text = read_question(question), short_gold(gold).strip()
    if text != gold.strip() or is_expression(text):
        return (text,)
    if yes_or_no(text) is not None:
        openings = (text[: end.start()].strip() for end in _YES_OR_NO_END.finditer(text))
        return (next((opening for opening in openings if yes_or_no(opening) == yes_or_no(text)), text),)
    if _ALSO_RIGHT.search(text):
        return (text,)
    if asked.wants != "reason":
        text = _REASON.split(text)[0]
    parts = sentences(apposition[1] if (apposition := _APPOSITION.fullmatch(text)) else text)
    if parts and (_PREFERENCE.search(parts[0]) or (_gives_figure(parts[0], asked) and not _is_table(text, parts))):
        return (parts[0],)
    facts = [fact for part in parts for fact in _items(part, asked)]
    new = [fact for fact in facts if set(terms(fact)) - asked.terms - LIGHT_TERMS]
    return tuple(dict.fromkeys(facts if asked.ordered else new or facts)) or (gold,)


def has_steps(gold: str) -> bool:
    """Whether the gold tells of one thing after another, so that their order is part of it."""
    return bool(_NEXT_STEP.search(gold))


def _gives_figure(sentence: str, asked: Asked) -> bool:
    """Whether the sentence gives the one amount that was asked for. The rest of the gold is then its working."""
    if asked.wants != "amount" or asked.has(Cue.SECOND_QUESTION):
        return False
    has_amount = [any(isinstance(value, Amount) for value in find_values(item)) for item in list_items(sentence)]
    lists_amounts = (len(has_amount) > 1 and all(has_amount)) or sum(has_amount) > _LONGEST_WORKING
    return any(has_amount) and not lists_amounts


def _is_table(gold: str, parts: list[str]) -> bool:
    """Whether the figures after the first are rows like it, and not the working that leads to it."""
    if len(parts) > _LONGEST_WORKING and not is_worked(gold):
        return 2 * sum(bool(find_values(part)) for part in parts) > len(parts)
    shapes = {re.sub(r"^.+:", ":", without_values(part, find_values(part))).rstrip("s. ") for part in parts}
    return len(parts) > 1 and len(shapes) == 1 and all(map(find_values, parts))  # "Leeds: 5 crates", "York: 1 crate"


def _items(sentence: str, asked: Asked) -> list[str]:
    sentence = _STEP_OPENING.sub("", sentence) if asked.ordered else sentence
    steps = [step for step in _NEXT_STEP.split(sentence.rstrip(".")) if step]
    if len(steps) > 1 and (asked.ordered or all(len(terms(step)) <= _SHORT_STEP for step in steps)):
        return [item for step in steps for item in ([step] if asked.ordered else list_items(step))]
    items = _rejoined(list_items(sentence), sentence)
    if len(items) < 2 or asked.descriptive:
        return [sentence]
    return [sentence] if _lean_on_each_other(items) or _is_one_phrase(items, sentence) else items


def _lean_on_each_other(items: list[str]) -> bool:
    return any(map(_GOVERNS.search, items[:-1])) or any(map(_LEANS.match, items[1:])) or " or " in items[-1]


def _rejoined(items: list[str], sentence: str) -> list[str]:
    """Put each state or country back with its town."""
    joined: list[str] = []
    for item in items:
        town = joined[-1] if joined else ""
        place = f"{town}, {item}"
        if is_region(item) and find_names(town) and place in sentence and not all(map(is_region, (town, item))):
            joined[-1] = place
        else:
            joined.append(item)
    return joined


def _is_one_phrase(items: list[str], sentence: str) -> bool:
    """Whether "and" joins words, not items, as in "a red and white scarf" or "Beauty and the Beast"."""
    if len(items) != 2 or "," in sentence or ";" in sentence:
        return False
    if all(map(find_names, items)):
        return items[0].istitle() and " " not in items[0] and items[1].startswith("the ")
    return not _NEW_THING.match(items[1]) and len(sentence.split()) > 3
