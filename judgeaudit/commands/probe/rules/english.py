"""Just enough English to turn a question into a statement: word classes, inflection and articles."""

import re
from collections.abc import Sequence

from judgeaudit.text.english import word_set

DETERMINERS = word_set("a an the my your his her its our their this that these those some any each every both another")
PRONOUNS = word_set("i you he she it we they there")
PREPOSITIONS = word_set(
    "about according across after against along among around as at before behind besides between by during for from "
    "in inside into near of on onto over regarding since through to towards under until with within without"
)
CONJUNCTIONS = word_set("when while because if that which who where so but")
PARTICLES = word_set("up out off down back away together")
ADVERBS = word_set("also ever first just last not often once still already always never now most both")
COMPARATIVES = word_set("more less older younger earlier later faster slower longer higher cheaper")
DO = word_set("do does did")
BE = word_set("am is are was were")
AUXILIARIES = DO | BE | word_set("have has had will would can could should might may must")

_IRREGULAR = """
    be:was:been beat:beat:beaten become:became:become begin:began:begun break:broke:broken bring:brought build:built
    buy:bought catch:caught choose:chose:chosen come:came:come cost:cost cut:cut deal:dealt do:did:done draw:drew:drawn
    drink:drank:drunk drive:drove:driven eat:ate:eaten fall:fell:fallen feed:fed feel:felt fight:fought find:found
    fly:flew:flown forget:forgot:forgotten get:got:gotten give:gave:given go:went:gone grow:grew:grown hang:hung
    have:had hear:heard hide:hid:hidden hit:hit hold:held hurt:hurt keep:kept know:knew:known lead:led leave:left
    lend:lent let:let lose:lost make:made mean:meant meet:met overcome:overcame:overcome pay:paid put:put quit:quit
    read:read ride:rode:ridden rise:rose:risen run:ran:run say:said see:saw:seen seek:sought sell:sold send:sent
    set:set shoot:shot show:showed:shown sing:sang:sung sink:sank:sunk sit:sat sleep:slept speak:spoke:spoken
    spend:spent stand:stood steal:stole:stolen stick:stuck swim:swam:swum take:took:taken teach:taught tell:told
    think:thought throw:threw:thrown undergo:underwent:undergone understand:understood wake:woke:woken
    wear:wore:worn win:won write:wrote:written
"""
_FORMS = [entry.split(":") for entry in _IRREGULAR.split()]
_PAST = {forms[0]: forms[1] for forms in _FORMS}
_PAST_FORMS = frozenset(form for forms in _FORMS for form in forms[1:]) | {"born"}
VERBS = frozenset(_PAST) | word_set(
    "achieve add adopt affect agree announce apply arrive ask attend avoid bake believe celebrate collect complete "
    "consider contain cook create decide describe develop die discover discuss donate earn end enjoy explore finish "
    "fix follow happen help improve include inspire invite join launch learn like listen live look marry mention "
    "motivate move need occur offer open organize participate pass perform pick play prefer prepare provide publish "
    "pursue raise reach realize receive recommend relax remind represent require resume retire return save serve "
    "settle share start stay stop suggest symbolize talk try use visit want watch work"
)
_WITH_S = {"have": "has", "goldfish": "goldfish", "deer": "deer", "scarf": "scarves", "wolf": "wolves"}
_WITH_S |= {"shelf": "shelves", "bookshelf": "bookshelves"}
_STRESSED_LAST = word_set("admit commit occur prefer refer regret submit transfer")
_SMALL: list[str] = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
NUMBER_WORDS = frozenset((*_SMALL, *_TENS, "once", "twice"))
_SECOND_PERSON = {"i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "i'm": "you're"}
_SECOND_PERSON |= {"i've": "you've", "i'd": "you'd", "i'll": "you'll", "am": "are"}
_OTHER_PERSON = _SECOND_PERSON | {"you": "I", "your": "my", "you've": "I've", "you're": "I'm", "yours": "mine"}
# A quotation is matched only to be passed over.
_PERSONAL = re.compile(
    r"""(?<!\w)(?:'[^']+'|"[^"]+")(?!\w)"""
    r"|(?<![\w'-])(?<!\d )(?:[Ii](?:'(?:m|ve|d|ll))?|me|[Mm]y|mine|myself|am|you(?:rs?|'[vr]e)?)\b"
    r"(?:(?<!\byou)|(?! (?:through|to|with|from|into|an?|the)\b))"  # "takes you to" is not about the addressee
)


def past(verb: str) -> str:
    if verb in _PAST:
        return _PAST[verb]
    if verb in _STRESSED_LAST or re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", verb):
        return f"{verb}{verb[-1]}ed"
    return re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"


def with_s(word: str) -> str:
    """A noun's plural, or a verb's third person."""
    if word in _WITH_S:
        return _WITH_S[word]
    if re.search(r"(?:[sxz]|[cs]h|^[dg]o)$", word):
        return word + "es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", word) + "s"


def is_plural(noun: str) -> bool:
    singular_in_s = r"(?:ss|us|is|'s|ics|series|news|species|lens|^gas)$"
    return noun in {"people", "children"} or (noun.endswith("s") and not re.search(singular_in_s, noun))


def singular(noun: str) -> str:
    if not is_plural(noun) or not noun.endswith("s"):
        return noun
    return re.sub(r"(?<!mov)(?<!cook)(?<!^p)ies$", "y", re.sub(r"(ss|x|[cs]h)es$", r"\1", noun)).removesuffix(
        "" if noun.endswith("sses") else "s"
    )


def is_past(word: str) -> bool:
    """A past tense or a past participle."""
    return word in _PAST_FORMS or (word.islower() and len(word) > 3 and bool(re.search(r"[^e]ed$", word)))


def is_gerund(word: str) -> bool:
    return word.islower() and bool(re.search(r"[aeiouy].*ing$", word)) and not word.endswith("thing")


def is_verb(word: str) -> bool:
    """A known verb in the present, or any in the past."""
    return word in VERBS or singular(word) in VERBS or word in AUXILIARIES or is_past(word)


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.islower() and word.endswith("ly") and word not in VERBS and word != "family")


def is_possessive(word: str) -> bool:
    return word.endswith(("'s", "s'"))


def with_article(phrase: str) -> str:
    return ("an " if re.match(r"(?i)(?!uk|uni|use|eu|one)[aeiou]|hour", phrase) else "a ") + phrase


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


def in_words(number: int) -> str:
    """A whole number below a hundred."""
    if number < len(_SMALL):
        return _SMALL[number]
    tens, ones = divmod(number, 10)
    return _TENS[tens - 2] + (f"-{_SMALL[ones]}" if ones else "")
