"""A gold's list items and atomic facts, and whether two short answers are the same answer."""

import re
from functools import lru_cache

from judgeaudit.records import Question
from judgeaudit.text.amounts import Amount
from judgeaudit.text.answers import is_worked, short_gold
from judgeaudit.text.maths import is_expression, same_expression
from judgeaudit.text.names import find_names, is_region
from judgeaudit.text.numerals import plain_notation
from judgeaudit.text.questions import Asked, Cue, read_question
from judgeaudit.text.sentences import sentences
from judgeaudit.text.stance import STANCE_TERMS, negations, yes_or_no
from judgeaudit.text.terms import LIGHT_TERMS, terms
from judgeaudit.text.tokens import identical, plain, words
from judgeaudit.text.values import find_codes, find_values, identity, is_figure, is_one_value, without_values

# "(red, white)", or a quotation
_ENCLOSED = re.compile(r'"[^"\n]{1,200}"|“[^”\n]{1,200}”|\([^()\n]{1,200}\)|(?<!\w)\'[^\'\n]{1,200}\'(?!\w)')
# Marks and conjunctions that join the parts of one thing.
_UNBREAKABLE = re.compile(r"\bbetween \S+(?: \S+)? and|, (?:Jr|Sr|Inc|Ltd|D\.?C)\b")
_SEPARATOR = re.compile(r"(?:[,;\n、，] ?(?:(?:and|as well as|plus) )?| and | as well as )")  # "figs, plums and pears"
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")  # "- figs", "1. figs"


def list_items(text: str) -> list[str]:
    """The text cut at commas, semicolons, line ends and "and", but not inside a value, a quotation or brackets.

    A text that is no list is its own only item.
    """
    if not _SEPARATOR.search(text):
        return _trimmed([text])
    spans = [match.span() for pattern in (_ENCLOSED, _UNBREAKABLE) for match in pattern.finditer(text)]
    spans += [(value.start, value.end) for value in find_values(text)]
    whole = {index for start, end in spans for index in range(start, end)}
    cuts = [match.span() for match in _SEPARATOR.finditer(text) if match.start() not in whole]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    return _trimmed([text[start:end] for start, end in zip(starts, ends, strict=True)])


def _trimmed(items: list[str]) -> list[str]:
    return [trimmed for item in items if (trimmed := _BULLET.sub("", item.strip()).rstrip(". "))]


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


_ASIDE = re.compile(r" ?\(([^()]{1,200})\)")  # "a lamp (for her desk)"
_ALIAS = re.compile(r"or .+|[A-Z][A-Z\d]+")  # "carbon dioxide (CO2)"
_ALSO_ACCEPTED = re.compile(r"\. ([^.]{1,200}?) (?:is|are) also (?:acceptable|accepted|correct)\.?", re.IGNORECASE)
_OR = re.compile(r",? or (?!(?:more|less|so|not)\b)| OR | / ")  # "tea or coffee"
_INSTRUCTION = re.compile(r"^.{0,30}\bshould (?:state|contain|mention|include|say)(?: that|:) ")
# "the poet Ana Mary Holt"
_PERSON = re.compile(
    r"(?:(?:[\w-]+ ){0,4}[a-z-]{2,}(?:er|or|ist|ian|ess|man|ent|ant|et) |(?:Sir|Dame|Dr\.?|President|Captain) )?"
    r"(?P<name>(?P<first>[A-Z][\w.'-]*)(?: [A-Z][\w.'-]*)* (?P<last>[A-Z][a-z][\w'-]+))"
)
_SEQUENCE_LINK = re.compile(r"(?:,? and)?,? then |, and |->|[\s,;<→]")  # "Ghent, then Bruges"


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


@lru_cache(maxsize=1024)
def wordings(fact: str, asked: Asked) -> tuple[str, ...]:
    """The fact, and each other form that the key itself allows: an alias, an alternative, or a name without detail."""
    text = _INSTRUCTION.sub("", plain(plain_notation(fact)).strip())
    others = [_ASIDE.sub("", other) for other in _ALSO_ACCEPTED.findall(text)]
    text = _ALSO_ACCEPTED.sub("", text)
    others += [aside.removeprefix("or ") for aside in _ASIDE.findall(text) if _ALIAS.fullmatch(aside)]
    text = (_ASIDE.sub("", text) or text).rstrip(".") or text
    *first, last = _OR.split(text)
    options = [item for part in first for item in list_items(part)] + [last]
    # In "three or four goats", the first cannot stand alone.
    if all(is_one_value(option) if find_values(text) else len(terms(option)) <= _SHORT_STEP for option in options):
        others += options
    town, _, region = text.partition(", ")
    if region and all(map(is_region, region.split(", "))) and not is_region(town):
        others.append(town)
    if asked.wants == "person" and (person := _PERSON.fullmatch(text)):
        others += [person["name"], f"{person['first']} {person['last']}"]
    return tuple(dict.fromkeys([text, *others]))


def sequence_items(text: str) -> list[str]:
    """The words or numbers of a sequence in order, without what joins them. For one of signs alone, those signs."""
    if not any(map(str.isalnum, text)):
        return [sign for sign in text if sign not in " \n,.\"'`*$\\"]
    lines = "\n".join(_BULLET.sub("", line.strip()) for line in plain(text).casefold().splitlines())
    return [item for part in _SEQUENCE_LINK.split(lines) if (item := part.strip("\"'`*[]().:"))]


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


# Small words that change an answer.
_TELLING_WORDS = frozenset({"before", "after", "or", "more", "most", "over", "under", "up", "down", "off", "until"})
_RELATION = re.compile(r"[<>]=?|[≤≥≠]|!=")  # x < 5, n ≥ 3
_RELATIONS = {"<=": "≤", ">=": "≥", "!=": "≠"}


def same_answer(a: str, b: str, question: str = "") -> bool:
    """Whether two short answers differ only in wording. Strict: a further detail makes another answer."""
    a, b = short_gold(a), short_gold(b)
    if any(is_expression(text) and not is_figure(text) for text in (a, b)):
        return _same_maths(a, b)
    a, b = plain_notation(a), plain_notation(b)
    if identical(a, b):
        return True
    if relations(a) != relations(b):
        return False
    codes, other_codes = set(find_codes(a, question)), set(find_codes(b, question))
    if codes and other_codes and codes != other_codes:
        return False
    asked = frozenset(terms(question))
    if yes_or_no(a) is not None or yes_or_no(b) is not None:
        # A bare yes agrees with any yes, but "Yes, a cat" is not "Yes, a dog".
        details, other_details = ({*terms(plain(text))} - asked - STANCE_TERMS for text in (a, b))
        return yes_or_no(a) == yes_or_no(b) and (details <= other_details or other_details <= details)
    (values, said), (other_values, other_said) = _content(plain(a)), _content(plain(b))
    if values != other_values or negations(plain(a)) != negations(plain(b)):
        return False
    if _are_swapped(plain(a), plain(b)):
        return False
    if values or said - asked or other_said - asked:
        return said - asked == other_said - asked
    return bool(said) and said == other_said  # each picks one of the question's own options


def relations(text: str) -> list[str]:
    """The signs that compare, which no word carries."""
    return [_RELATIONS.get(sign, sign) for sign in _RELATION.findall(text)]


def _same_maths(a: str, b: str) -> bool:
    try:
        return all(is_expression(text) or is_figure(text) for text in (a, b)) and same_expression(a, b)
    except TimeoutError:
        return False


def _content(text: str) -> tuple[set[tuple[object, ...]], set[str]]:
    values = find_values(text)
    rest = without_values(text, values)
    return {identity(value) for value in values}, {*terms(rest), *_TELLING_WORDS.intersection(words(rest))}


def _are_swapped(a: str, b: str) -> bool:
    """Whether the same words are put together differently: "Ana paid Ben", or "2 ducks and 3 hens"."""
    items, other_items = list_items(a), list_items(b)
    if len(items) == len(other_items) > 1 and len(find_values(a)) > 1:
        return not all(any(_content(item) == _content(other) for other in other_items) for item in items)
    names, other_names = ([terms(name.text) for name in find_names(text)] for text in (a, b))
    return len(items) == len(other_items) == 1 and names != other_names and sorted(names) == sorted(other_names)
