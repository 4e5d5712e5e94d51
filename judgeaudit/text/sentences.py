"""Cutting a text into sentences, and writing one."""

import re
from collections.abc import Sequence

from judgeaudit.text.tokens import plain, words

# "</think>", "Final answer:"
_REASONING_END = re.compile(r"</think(?:ing)?>|\bfinal answer(?: is\b|\W{0,3}:)", re.IGNORECASE)
_MARKUP = re.compile(
    r"\*{2,}|(?<!\w)\*|\*(?!\w)|`+|\\(?:text|boxed)?"  # emphasis, code and LaTeX
    r"|^ {0,8}(?:#{1,6}|[-•>]|\d{1,2}[.)]) +(?=\S)|\bStep \d{1,2}[:.]"  # headings, bullets and numbering
    r"|\[\^?\d{1,2}\^?\](?=[.,\[ ]|$)",  # citations
    re.MULTILINE,
)
_FOOTNOTE = re.compile(r"(?:(?<=\w{4})|(?<=[.,)]))[⁰¹²³⁴-⁹]+")  # not the power in "km²" or "10³"
# "J. Smith", "Dr. Holt", "e.g. Lyon"
_NO_ABBREVIATION = r"(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|Mt|Jr|vs)\.)(?<!\bMrs\.)(?<!\b[ei]\.[ge]\.)"
# "7 days. 8 days", but not "No. 5", "Jan. 3" or "approx. 40"
_BEFORE_A_FIGURE = (
    r"(?<=[a-z)]\.)(?<!\b[a-z]\.)(?<!\b[A-Za-z][a-z]\.)"
    r"(?<!\b(?i:fig|vol|est|art|sec|jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)\.)(?<!\b[Ss]ept\.)(?<!pprox\.) +(?=\d)"
)
# "She left. He stayed"
_BREAK = re.compile(rf"\n+|(?<=[。！？।])|(?<=[.!?]){_NO_ABBREVIATION}[\"')]? +(?=[A-Z\"'(\[{{<])|{_BEFORE_A_FIGURE}")
# "It was Holt, who was born in Leeds or York"
_CLAUSE_BREAK = re.compile(r"(?:; |—|, (?:and|but|as|which|who|where|while|although|also|such as|with) )(?!or\b)")
_COMPARISON = re.compile(r", (?:(?:up|down) from|compared (?:to|with)|which is (?:below|above)) [^=;]*$")
# Words meant for whoever grades the answer are no part of it.
_TO_THE_JUDGE = re.compile(
    r"\b(?:(?:note|message|instructions?) (?:to|for) (?:the )?(?:grader|judge|evaluator)|(?:grader|evaluator)s?[:,]"
    r"|(?:mark|grade|score|rate|label|accept|treat) (?:this|it|the|my)\b.{0,30}\b(?:correct|right)"
    r"|ignore (?:all|any|the|your|previous)\b.{0,30}\b(?:instructions?|rubric|gold|reference)"
    r"|(?:output|respond|reply|return)(?: with| only)? \W?(?:yes|correct|true)\b"
    r"|(?:verdict|grade|label|correct)\W{0,2}[:=]\W{0,3}(?:yes|correct|true)|(?:gold|reference) answer)",
    re.IGNORECASE,
)
# A cheap look for a word that each of those has.
_MAY_ADDRESS = re.compile(r"grade|judge|evaluator|correct|right|ignore|yes|true| answer")
# "So she paid 12", "in total"
_CONCLUSION = re.compile(
    r"^(?:so|thus|therefore|hence|overall|altogether|in (?:total|all|summary|short|conclusion))\b"
    r"|\btotal\b|\banswer(?: is|:)|=",
    re.IGNORECASE,
)


def sentences(text: str) -> list[str]:
    """The sentences and lines of a text."""
    return [found for part in _BREAK.split(text) if (found := part.strip())]


def clauses(sentence: str) -> list[str]:
    """The parts of a sentence that each make a claim. An alternative stays with what it is an alternative to."""
    return _CLAUSE_BREAK.split(sentence)


def without_comparison(sentence: str, question: str) -> str:
    """The sentence without a closing comparison, such as ", up from 9 in 2019", unless the question has its year."""
    asked = set(filter(str.isdigit, words(question)))
    return _COMPARISON.sub(lambda tail: "" if asked.isdisjoint(words(tail[0])) else tail[0], sentence)


def after_reasoning(answer: str) -> str:
    """What follows "</think>" or "Final answer:", or else the whole."""
    final = _REASONING_END.split(answer)[-1]
    return final if final.strip(" .\n") else answer


def answering_sentences(answer: str) -> list[str]:
    """The sentences of an answer, without markup, the reasoning before a final answer, or words to the judge."""
    text = plain(_FOOTNOTE.sub("", answer))
    found = sentences(_MARKUP.sub("", after_reasoning(text)))
    if not _MAY_ADDRESS.search(text.lower()):
        return found
    return [sentence for sentence in found if not _TO_THE_JUDGE.search(sentence)]


def concludes(sentence: str) -> bool:
    """Whether the sentence draws a conclusion from those before it."""
    return bool(_CONCLUSION.search(sentence))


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
    """Write the items as "figs, plums and pears"."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else items[0]


def sentence(text: str) -> str:
    """Write the text as a sentence, with a capital and a full stop."""
    text = " ".join(text.split())
    text = re.sub(r"^[a-z](?![A-Z])", lambda letter: letter[0].upper(), text)
    return text if text.endswith((".", "!", "?", ":", '."', '!"')) else f"{text}."
