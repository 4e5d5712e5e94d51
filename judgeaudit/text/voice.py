"""Of whom a turn of a conversation speaks, and whether as a fact."""

import re

_OF_SELF = re.compile(r"\b(?:I|[Mm]y|me|mine|myself|[Ww]e|[Oo]ur|us)\b")  # "my harp"
_AS_DOER = re.compile(r"\bI\b")  # "I tuned it"
_OF_LISTENER = re.compile(r"\b(?:your?|yours|yourself)\b", re.IGNORECASE)  # "your harp"
_TO_THE_ASKER = re.compile(r"\b(?:should|would|[Yy]ou|I)\b")  # "You should rest"
# "I'll go next week"
_PLAN = re.compile(r"\b(?:will|going to|gonna|plan|soon|next|upcoming|booked|can['’]t wait)|['’]ll\b", re.IGNORECASE)
# "I might move to 50 GB", "It used to be 10 GB", "Is it 50 GB?"
_NOT_SO_NOW = re.compile(
    r"\b(?:if|wish|might|could|would|will|want|hope|(?:going|planning) to|thinking|considering|used to|was|were|old)\b"
    r"|['’](?:ll|d)\b|\?$",
    re.IGNORECASE,
)
_TWO_NAMES = re.compile(r"(?=\b(\w+(?:['’]s)? (?:and|or|&) \w+))")  # "Ada's and Ben"
_LIKING = re.compile(r"^I (?:also )?(?:like|love|enjoy) ")  # "I also like kale"
_CLAUSE = re.compile(r"\b(?:I|it|you|we|they|which|that|but|so|too|though)\b|[=(){}]", re.IGNORECASE)  # "it was fun"


def speaks_of_self(sentence: str) -> bool:
    return bool(_OF_SELF.search(sentence))


def speaks_as_doer(sentence: str) -> bool:
    return bool(_AS_DOER.search(sentence))


def speaks_of_listener(sentence: str) -> bool:
    return bool(_OF_LISTENER.search(sentence))


def addresses_the_asker(text: str) -> bool:
    return bool(_TO_THE_ASKER.search(text))


def tells_a_plan(text: str) -> bool:
    return bool(_PLAN.search(text))


def holds_now(sentence: str) -> bool:
    """False of a wish, a plan, a question or how things once were."""
    return not _NOT_SO_NOW.search(sentence)


def tells_of_own_deed(text: str, deed: str) -> bool:
    """As "I've just taken up chess" does of "taken up"."""
    return bool(re.search(rf"\bI(?:['’]ve| have)? (?:just |also |recently |finally )?{re.escape(deed)}\b", text))


def coupled_words(text: str) -> list[str]:
    """Each two words that a conjunction joins, with it."""
    return _TWO_NAMES.findall(text)


def listed_thing(entry: str) -> str:
    """The thing that an entry of a spoken list names; blank where the entry is a clause."""
    thing = _LIKING.sub("", entry)
    return "" if _CLAUSE.search(thing) else thing.rstrip("!?")
