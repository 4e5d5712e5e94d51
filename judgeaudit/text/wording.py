"""Writing English: articles, lists, sentences, and the turn from asker to answerer."""

import re
from collections.abc import Sequence

_SECOND_PERSON = {"i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "i'm": "you're"}
_SECOND_PERSON |= {"i've": "you've", "i'd": "you'd", "i'll": "you'll", "am": "are"}
_OTHER_PERSON = _SECOND_PERSON | {"you": "I", "your": "my", "you've": "I've", "you're": "I'm", "yours": "mine"}
# "my", "you've". A quotation is matched only to be passed over.
_PERSONAL = re.compile(
    r"""(?<!\w)(?:'[^']+'|"[^"]+")(?!\w)"""
    r"|(?<![\w'-])(?<!\d )(?:[Ii](?:'(?:m|ve|d|ll))?|me|[Mm]y|mine|myself|am|you(?:rs?|'[vr]e)?)\b"
    r"(?:(?<!\byou)|(?! (?:through|to|with|from|into|an?|the)\b))"  # "takes you to" is not about the addressee
)
_VOWEL_SOUND = re.compile(r"(?!uk|uni|use|eu|one)[aeiou]|hour", re.IGNORECASE)  # "owl", "hour", but not "unit"


def with_article(phrase: str) -> str:
    return ("an " if _VOWEL_SOUND.match(phrase) else "a ") + phrase


def turn_person(text: str) -> str:
    """The text as its addressee would say it back: "my car" becomes "your car"."""
    turned = _PERSONAL.sub(lambda word: _OTHER_PERSON.get(word[0].lower(), word[0]), text)
    return re.sub(r"\bI were\b", "I was", re.sub(r"\bI are\b", "I am", re.sub(r"\byou was\b", "you were", turned)))


def joined(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else items[0]


def sentence(text: str) -> str:
    text = " ".join(text.split())
    text = re.sub(r"^[a-z](?![A-Z])", lambda letter: letter[0].upper(), text)
    return text if text.endswith((".", "!", "?", ":", '."', '!"')) else f"{text}."
