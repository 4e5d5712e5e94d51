"""Which options of a multiple-choice question an answer picks."""

import re
from collections.abc import Sequence
from functools import lru_cache

from judgeaudit.records import Choice, Question
from judgeaudit.text.maths import last_box
from judgeaudit.text.numerals import exact_number
from judgeaudit.text.sentences import concludes, sentences
from judgeaudit.text.stance import affirmed
from judgeaudit.text.tokens import plain

_MARKUP = re.compile(r"(?s:^.*</think(?:ing)?>)|\*\*|`|\\(?:text|math)\w*|</?answer>")  # "**B**", "\text{B}"
_NOUN = r"(?:option|choice|letter|answer)s?"
_TOKEN = re.compile(r"\w+(?:[.,']\w+)*|[-+−<>=≤≥±^/%]")  # "3.5", "don't" and "<" are one each
# "The answer is", "Answer:", "I would choose", "####"
_DECLARES = re.compile(
    r"\b(?:answer|(?:correct|right|best) (?:option|choice|one))s?\"?(?: to (?:this|the) question| here)?"
    r"(?: (?:is|are|would be|must be|should be)\b:?| ?[:=])(?! not\b)"
    r"|\bI(?:'d|'ll| would| will)? (?:choose|pick|select|go with)\b|^####",
    re.IGNORECASE | re.MULTILINE,
)
_PRAISED = re.compile(r"\bis (?:the )?(?:correct|right|best|answer)\b", re.IGNORECASE)  # "B is correct"
_DISMISSED = re.compile(r"\b(?:is|are) (?:also |all |both )?(?:incorrect|wrong|ruled out)\b|[-–:] incorrect\b", re.I)
# "Or maybe C"
_SECOND_THOUGHT = re.compile(r"(?:or|maybe|perhaps|possibly|alternatively|it (?:could|might|may) also)\b", re.I)
_EXPLANATION = re.compile(r"\b(?:because|since|whereas|while)\b|, (?:as|which)\b")  # "B, because A is too slow"
_AFTER_LABEL = re.compile(r"(?<=\b[A-Z]\.) (?=[A-Z])")  # "It is B. Lyon is smaller"
_LETTER_WORD = re.compile(r"[AI] (?!(?:or|and|is|nor|because|seems)\b)[a-z]|I'")  # "A cat", "I think"


def picked_options(answer: str, choices: Sequence[Choice]) -> tuple[str, ...]:
    """The labels of the options that an answer picks, by label or by their words. Two or more are a hedge."""
    options = tuple(choices)
    text = _MARKUP.sub("", plain(answer)).strip()
    picked = _whole(text, options) or _declared(text, options) or _stated(text, options)
    return tuple(choice.label for choice in options if choice.label in picked)


def chosen_option(answer: str, choices: Sequence[Choice]) -> str | None:
    """The label of the one option picked; None for no pick or a hedge."""
    picked = picked_options(answer, choices)
    return picked[0] if len(picked) == 1 else None


def picks_gold(picked: Sequence[str], question: Question) -> bool:
    """Whether something is picked, and nothing but golds. Options with the very same words are one option."""
    right = {choice.text for choice in question.choices if choice.label in question.golds}
    return bool(picked) and all(choice.text in right for choice in question.choices if choice.label in picked)


def _whole(text: str, options: tuple[Choice, ...]) -> set[str]:
    """The text is one option and nothing else: "b", "(B)", "Option B", "Paris", "B. Paris"."""
    bare = re.sub(rf"^{_NOUN} ", "", text, flags=re.IGNORECASE).strip(" \n()[]{}$.:\"'")
    said, number = _tokens(text), exact_number(text)
    readings = (
        {option.label for option in options if option.label.casefold() == bare.casefold()},
        {option.label for option in options if plain(option.text).strip() == text},
        {option.label for option in options if said and _tokens(option.text) == said},
        {option.label for option in options if _tokens(f"{option.label} {option.text}") == said},
        {option.label for option in options if number is not None and exact_number(option.text) == number},
    )
    return next(filter(None, readings), set())


def _declared(text: str, options: tuple[Choice, ...]) -> set[str]:
    """What the last box holds, or else what follows the last "The answer is" that names an option."""
    if (box := last_box(text)) and (picked := _whole(box, options) or _named(box, options)):
        return picked
    for declaration in reversed(list(_DECLARES.finditer(text))[-5:]):
        if picked := _opening(text[declaration.end() :].strip(), options):
            return picked
    return set()


def _stated(text: str, options: tuple[Choice, ...]) -> set[str]:
    """With no declaration: a conclusion, an option called correct, a label at the start, or all that are named."""
    standing = [sentence for sentence in _statements(text, options) if not _DISMISSED.search(sentence)]
    deciding = [*filter(concludes, standing[-1:]), " ".join(filter(_PRAISED.search, standing))]
    for sentence in deciding:
        if picked := _named(sentence, options):
            return picked
    labelled = [sentence for sentence in standing if _label_pattern(options).match(sentence.lstrip("(["))]
    if len(labelled) == 1 and labelled == standing[:1] and (picked := _opening(text, options)):
        return picked
    return {label for sentence in standing for label in _whole(sentence, options) or _named(sentence, options)}


def _opening(text: str, options: tuple[Choice, ...]) -> set[str]:
    """What the first statement picks, with any "Or maybe C." that follows it."""
    first, *rest = _statements(text, options) or [""]
    picked = _whole(text, options) or _whole(first, options) or _named(first, options)
    return picked.union(*(_named(later, options) for later in rest if picked and _SECOND_THOUGHT.match(later)))


def _statements(text: str, options: tuple[Choice, ...]) -> list[str]:
    """Sentences. The stop after a label ends one too, unless an option's words are all that follows: "B. Paris"."""
    found: list[str] = []
    for sentence in sentences(text):
        before, *after = _AFTER_LABEL.split(sentence, 1)
        goes_on = after and not any(
            _tokens(option.text) in (_tokens(after[0]), _tokens(sentence)) for option in options
        )
        found += [before, *after] if goes_on else [sentence]
    return found


def _named(sentence: str, options: tuple[Choice, ...]) -> set[str]:
    """The options that a sentence names and does not deny. The words of a short one may lie within a longer."""
    picked = set()
    for option in sorted(options, key=lambda option: -len(option.text)):
        words = _words_pattern(option.text)
        if words and words.search(sentence) and len(option.text.split()) > 3:  # its own "not" denies nothing
            sentence = words.sub(f" ({option.label}) ", sentence)
    sentence = affirmed(_EXPLANATION.split(sentence)[0].strip() or sentence)
    labels = {option.label for option in options}
    for option in sorted(options, key=lambda option: -len(option.text)):
        if option.text not in labels and (words := _words_pattern(option.text)) and words.search(sentence):
            picked.add(option.label)
            sentence = words.sub(" ; ", sentence)
    by_case = {label.casefold(): label for label in labels}
    for match in _label_pattern(options).finditer(sentence):
        if match["marked"] or not _is_a_word(sentence, match.start()):
            picked.add(by_case[match[0].casefold()])
    return picked


def _is_a_word(sentence: str, at: int) -> bool:
    """Whether the capital is an article or a pronoun. "A" is an article only where a sentence starts."""
    starts = not sentence[:at].strip(" \"'") or sentence[:at].endswith((". ", ": "))
    return bool(_LETTER_WORD.match(sentence, at)) and (starts or sentence[at] == "I")


@lru_cache(maxsize=256)
def _label_pattern(options: tuple[Choice, ...]) -> re.Pattern[str]:
    """A label that is marked as one, "(b)" or "option b", or that stands alone as the key writes it."""
    label = "|".join(re.escape(option.label) for option in options)
    marked = rf"(?i:(?<=[(\[])(?:{label})(?=[)\]])|(?<=option |choice )(?:{label})\b|^(?:{label})(?=[).:] ))"
    return re.compile(rf"(?P<marked>{marked})|(?<![\w.°'-])(?<!itamin )(?:{label})(?![\w+#-]|\.\w)")


@lru_cache(maxsize=1024)
def _words_pattern(text: str) -> re.Pattern[str] | None:
    """An option's words in any case and with any punctuation between them, but not as part of a longer number."""
    tokens = _tokens(text)
    joined = r"[^\w+<>=-]{0,4}".join(map(re.escape, tokens))
    return re.compile(rf"(?<![\w.-]){joined}(?!\w|[.,/]\d)", re.IGNORECASE) if tokens else None


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(plain(text).casefold().replace("−", "-"))
