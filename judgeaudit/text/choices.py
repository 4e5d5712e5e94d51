"""Which options of a multiple-choice question an answer picks."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from string import ascii_uppercase

from judgeaudit.records import Choice, Question
from judgeaudit.text.answers import casts_doubt, declared, keeps_distance, takes_back
from judgeaudit.text.language import OTHER_REASONS, is_foreign, only_presents
from judgeaudit.text.numerals import exact_number
from judgeaudit.text.sentences import concludes, sentences
from judgeaudit.text.stance import affirmed
from judgeaudit.text.tokens import UNSPACED, plain

_MARKUP = re.compile(r"(?s:^.*</think(?:ing)?>)|\*\*|`|\\(?:text|math)\w*")  # "**B**", "\text{B}"
_NOUN = r"(?:option|choice|letter|answer)s?"
_TOKEN = re.compile(rf"[{UNSPACED}]|\w+(?:[.,']\w+)*|[-+−<>=≤≥±^/%]")  # "3.5", "don't" and "<" are one each
# Chinese, Japanese, Korean and Thai put no space between a label and the next word.
_BESIDE_A_LABEL = rf"[{UNSPACED}\u0e00-\u0e7f\uac00-\ud7af]"
_UNSPACED_LABEL = re.compile(rf"(?<={_BESIDE_A_LABEL})(?=[A-Za-z\d])|(?<=[A-Za-z\d])(?={_BESIDE_A_LABEL})")
_LISTED_LABEL = re.compile(r"(?<!\S)[(（]?([A-Za-z])[).:）．、] ?")  # "(A) ", "B. "
_LISTED_WORDS = re.compile(r"^(?:Options|Choices):((?:\n[-*] .+)+)", re.MULTILINE | re.IGNORECASE)  # "- valid"
_SELECT_ALL = re.compile(
    r"\ball that appl|\b(?:select|choose|mark|check|tick|pick) (?:all|two|three)\b|多选|多项选择", re.I
)
_NO_OPTION = re.compile(r"\W*(?:[A-Z]|(?i:none|neither)(?: of (?:the above|them|these|the options))?)\W*")  # "(E)"
# "B, the soft one" and "(B) A soft metal" pick it, and "(B) is a trap" does not.
_REMARK_ON_LABEL = re.compile(rf"(?i:{_NOUN} )?(?:\(?\w[).:]+ *(?:[,:(–-]|[A-Z])|\w,)")
_PRAISED = re.compile(r"\bis (?:the )?(?:correct|right|best|answer)\b", re.IGNORECASE)  # "B is correct"
_DISMISSED = re.compile(r"\b(?:is|are) (?:also |all |both )?(?:incorrect|wrong|ruled out)\b|[-–:] incorrect\b", re.I)
# "Or maybe C"
_SECOND_THOUGHT = re.compile(r"(?:or|maybe|perhaps|possibly|alternatively|it (?:could|might|may) also)\b", re.I)
_EXPLANATION = re.compile(rf"\b(?:because|since|whereas|while)\b|, (?:as|which)\b|{OTHER_REASONS}")  # "B, as A is slow"
_AFTER_LABEL = re.compile(r"(?<=\b[A-Z]\.) (?=[A-Z])")  # "It is B. Lyon is smaller"
_HEADS_A_LIST = re.compile(r"(?:^\W*answer|answers are):\s*\n", re.IGNORECASE | re.MULTILINE)  # "Answer:", alone
_LETTER_WORD = re.compile(r"[AI] (?!(?:or|and|is|nor|because|seems)\b)[a-z]|I'")  # "A cat", "I think"


def picked_options(answer: str, choices: Sequence[Choice]) -> tuple[str, ...]:
    """The labels of the options that an answer picks, by label or by their words. Two or more are a hedge."""
    options = tuple(choices)
    text = _unmarked(answer)
    picked = _whole(text, options) or _declared(text, options) or _stated(text, options)
    return tuple(choice.label for choice in options if choice.label in picked)


def chosen_option(answer: str, choices: Sequence[Choice]) -> str | None:
    """The label of the one option picked; None for no pick or a hedge."""
    picked = picked_options(answer, choices)
    return picked[0] if len(picked) == 1 else None


def proven_options(answer: str, choices: Sequence[Choice], question: str) -> set[str] | None:
    """The labels that an answer picks beyond doubt. Empty where it declares for no option; None where it is unclear."""
    options, text = tuple(choices), _unmarked(answer)
    if picked := _whole(text, options):
        return picked
    if final := declared(text):
        if not final.firm or (is_foreign(final.rest) and _named(final.rest, options) - _named(final.text, options)):
            return None
        if _HEADS_A_LIST.search(text) and any(_is_labelled(line, options) for line in final.rest.splitlines()):
            return None
        return _plainly(final.text, options, question) or (set() if _NO_OPTION.fullmatch(final.text) else None)
    lead, _, last = text.rpartition(":")  # "Here is what I found: B"
    lead_in = "".join(sentences(lead)[-1:])
    names_others = _named(lead_in if concludes(lead_in) else lead, options) - (picked := _whole(last.strip(), options))
    if lead and picked and not (casts_doubt(lead_in) or is_foreign(lead) or names_others):
        return picked
    said = [part.strip() for sentence in _statements(text, options) for part in sentence.split(";")]
    deciding = {*filter(_PRAISED.search, said), *filter(concludes, said[-1:])} or set(said[:1])
    picks = [_plainly(sentence, options, question) for sentence in said if sentence in deciding]
    labelled = [sentence for sentence in said if _is_labelled(sentence, options)]
    if not picks or any(pick != picks[0] for pick in picks) or takes_back(f"_ {text}"):
        return None
    # An opening sentence may only start a survey of the options, or set out the problem.
    sets_out = len(said) > 2 and not (said[0] in labelled or _whole(said[0], options))
    only_opens = deciding == {said[0]} and not _PRAISED.search(said[0]) and len(said) > 1
    return None if only_opens and (sets_out or len(labelled) > 1 or is_foreign(text)) else picks[0] or None


def picks_gold(picked: Collection[str], question: Question) -> bool:
    """Whether the picks are golds, and all of them where all are required. Options with the same words are one."""
    right, given = (
        {choice.text or choice.label for choice in question.choices if choice.label in labels}
        for labels in (question.golds, picked)
    )
    return bool(given) and (
        given == right if question.all_required or _SELECT_ALL.search(question.text) else given <= right
    )


def listed_options(question: str) -> tuple[Choice, ...]:
    """The options that stand in a question's text, as "(A) Neon (B) Tin" or as a list under "Options:"."""
    runs: list[list[re.Match[str]]] = []
    for label in _LISTED_LABEL.finditer(question):
        if label[1] in "Aa":
            runs.append([label])
        elif runs and ord(label[1]) == ord(runs[-1][-1][1]) + 1:
            runs[-1].append(label)
    if run := next((run for run in reversed(runs) if len(run) > 1), None):
        ends = [label.start() for label in run[1:]] + [len(question)]
        texts = [question[label.end() : end].strip().partition("\n")[0] for label, end in zip(run, ends, strict=True)]
        return tuple(Choice(label=label[1].upper(), text=text) for label, text in zip(run, texts, strict=True))
    lines = listed[1].strip().splitlines() if (listed := _LISTED_WORDS.search(question)) else []
    return tuple(Choice(label=label, text=line[2:]) for label, line in zip(ascii_uppercase, lines, strict=False))


def _unmarked(answer: str) -> str:
    return _UNSPACED_LABEL.sub(" ", _MARKUP.sub("", plain(answer))).strip()


def _plainly(statement: str, options: tuple[Choice, ...], question: str) -> set[str]:
    """The options that a statement names, where nothing else in it could set them aside."""
    first = _statements(statement, options)[0] if statement.strip() else ""
    if picked := _whole(statement, options) or _whole(first, options):
        return picked
    claim = _EXPLANATION.split(first)[0]
    picked, rest = _named(claim, options), claim
    for option in sorted(options, key=lambda option: -len(option.text)):
        if option.label in picked and (words := _words_pattern(option.text)):
            rest = words.sub(" ", rest)
    labels = {label[0].upper() for label in _label_pattern(options).finditer(rest)}
    if len(picked) > 1 and not picked <= labels and (labels or not only_presents(rest.replace(" or ", " "), "")):
        return set()  # A label has another option's words, or a sentence has two options' words by chance.
    is_remark = len(picked) == 1 and _REMARK_ON_LABEL.match(rest) and affirmed(rest) == rest
    if is_remark and not (is_foreign(rest) or keeps_distance(rest) or _DISMISSED.search(rest)):
        return picked
    return picked if only_presents(_label_pattern(options).sub(" ", rest).replace(" or ", " "), question) else set()


def _whole(text: str, options: tuple[Choice, ...]) -> set[str]:
    """The text is one option and nothing else: "b", "(B)", "Option B", "Paris", "B. Paris"."""
    bare = re.sub(rf"^{_NOUN} ", "", text, flags=re.IGNORECASE).strip(" \n()[]{}$.:\"'")
    said, number = _tokens(text), exact_number(text)
    readings = (
        {option.label for option in options if option.label.casefold() == bare.casefold()},
        {option.label for option in options if text and plain(option.text).strip() == text},
        {option.label for option in options if said and _tokens(option.text) == said},
        {option.label for option in options if _tokens(f"{option.label} {option.text}") == said},
        {option.label for option in options if number is not None and exact_number(option.text) == number},
        set(bare) if list(bare) == [option.label for option in options if option.label in bare] else set(),  # "AC"
    )
    return next(filter(None, readings), set())


def _declared(text: str, options: tuple[Choice, ...]) -> set[str]:
    """The options that the declared answer names."""
    final = declared(text)
    return _opening(f"{final.text}. {final.rest}".strip(". "), options) if final else set()


def _stated(text: str, options: tuple[Choice, ...]) -> set[str]:
    """The options picked without a declaration: in a conclusion, as correct, by an opening label, or by any mention."""
    standing = [sentence for sentence in _statements(text, options) if not _DISMISSED.search(sentence)]
    deciding = [*filter(concludes, standing[-1:]), " ".join(filter(_PRAISED.search, standing))]
    for sentence in deciding:
        if picked := _named(sentence, options):
            return picked
    labelled = [sentence for sentence in standing if _is_labelled(sentence, options)]
    if len(labelled) == 1 and labelled == standing[:1] and (picked := _opening(text, options)):
        return picked
    return {label for sentence in standing for label in _whole(sentence, options) or _named(sentence, options)}


def _opening(text: str, options: tuple[Choice, ...]) -> set[str]:
    """What the first statement picks, with any "Or maybe C." that follows it."""
    first, *rest = _statements(text, options) or [""]
    picked = _whole(text, options) or _whole(first, options) or _named(first, options)
    return picked.union(*(_named(later, options) for later in rest if picked and _SECOND_THOUGHT.match(later)))


def _statements(text: str, options: tuple[Choice, ...]) -> list[str]:
    """The sentences of an answer. The stop after a label ends one, unless only an option's words follow: "B. Paris"."""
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


def _is_labelled(line: str, options: tuple[Choice, ...]) -> bool:
    return bool(_label_pattern(options).match(line.lstrip("-* ([")))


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
    return _TOKEN.findall(_UNSPACED_LABEL.sub(" ", plain(text)).casefold().replace("−", "-"))
