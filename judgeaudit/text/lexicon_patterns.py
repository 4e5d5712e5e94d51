"""The patterns and word lists by which the probe rules read a gold."""

import re

from judgeaudit.text.english import CONJUNCTIONS, DETERMINERS, PARTICLES, PREPOSITIONS, word_set
from judgeaudit.text.numerals import CARDINAL_WORDS, DIGITS

# The form of a gold.
# "The user would prefer…", "Answers may vary"
CRITERION = re.compile(
    r"(?i)^(?:the )?(?:user|llm|model|assistant|response|answer|reply)\b[^.]{0,30}?"
    r"\b(?:would (?:not )?(?:prefer|like|appreciate)|should|must)\b|^(?:should|must) (?:include|mention|contain|state)"
    r"|^any (?:of|answer|response)\b|\banswers? (?:may|will) vary"
)
# "A. Lyon B. Paris"
LETTERED_OPTION = re.compile(r"(?:^|\s)\(?([A-J])[.):] +(.+?)[,;]?(?=\s+\(?[A-J][.):] |\s*$)", re.MULTILINE)
# "(B) Paris"
CHOSEN_LETTER = re.compile(r"\(?([A-J])(?:[.):]|$)(?: +(.+))?")
ASIDE = re.compile(r"\s+\([^()]*\)")
# ", because she moved"
REASON = re.compile(r"[,;]? (?:because|since (?=\D)|as (?:he|she|they|it) ).*|; (?:he|she|they|it)\b.*")
# " that she bought"
SUBORDINATE_CLAUSE = re.compile(r'"[^"]*"| (?:that|which|who|when|where|so) .*| \w+ed by ')
BEFORE_A_YEAR = re.compile(r"(?i)\b(?:in|since|from|until|during|of) $")
# "about 40", "at least 3"
INEXACT = re.compile(
    r"(?i)\b(?:about|around|approx\w*|roughly|nearly|almost|circa|estimat\w+|or so|over|under|likely|probably|few"
    r"|at (?:least|most)|(?:more|less|fewer) than|up to|also acceptable|between|million|billion)\b|[~≈<>]|\d\+"
)
DATE_NOUNS = {"date", "day", "week", "month", "year", "birthday", "deadline"}
# "in May"
PLACED = re.compile(r"(?i:in|on|at) (.+)")
OBJECT_START = re.compile(r"(?<=[a-z]) (?=an? |\d)")  # where the object of a sentence starts
OPENING_YES_OR_NO = re.compile(r"(?i)(yes|no)[,.;:] ")
QUESTION_WORD = re.compile(r"(?i)\b(?:how|what|which|who)\b")
# "None of the above"
OF_OTHER_OPTIONS = re.compile(r"(?i)\b(?:above|these|both|neither|all of|none of)\b|^\W*[a-e]\W*$")
ASKER = re.compile(r"\b(?:I|[Mm]y|we|our)\b")

# Amounts.
NUMBER = re.compile(rf"{DIGITS}|\b(?:{CARDINAL_WORDS})")
ROUGH_AMOUNT = re.compile(r"(?i)\b(?:about|around|approx\w*|roughly|nearly|almost|or so|couple|close to)\b|~")
FLOOR = re.compile(r"(?i)\b(?:over|more than|at least|or more|above|upwards)\b|\d\+|>")
CEILING = re.compile(r"(?i)\b(?:under|(?:less|fewer) than|at most|up to|or less|below|within)\b|<")
# "3:1", "1.2.3", "007", "B-52"
NO_QUANTITY = re.compile(r"\d:\d(?!\d ?[ap]\.?m)|\d[-.]\d+[-.]\d|\d/\d|\^|(?<![\d,.:])0\d|[A-Za-z]-?\d", re.IGNORECASE)
SPAN = re.compile(r"(?i)\bbetween \S+ and \S?\d")
SMALLER_UNIT = {
    "year": "month",
    "week": "day",
    "hour": "minute",
    "minute": "second",
    "kilometre": "metre",
    "metre": "centimetre",
    "kilogram": "gram",
    "litre": "millilitre",
    "foot": "inch",
}
MONEY = {"dollars", "euros", "sterling", "yen", "rupees"}
BOUNDED_TIME = re.compile(r"(?i)\b(?:before|after|by)\b")

# Dates.
ROUGH_DATE = re.compile(r"(?i)\b(?:about|around|approx\w*|roughly|circa|c\.|few|some|or so|likely|probably)")
OPEN_ENDED = re.compile(r"(?i)\b(?:before|after|by|until|prior to|than)\W*$")
# "the week before ", "late "
DATE_LEAD = re.compile(r"(?i).*\b(?:before|after|prior to|weekend of|week of|half of|end of|early|mid|late)[ -]")
SEASONS = ("winter", "spring", "summer", "autumn")
MORE_THAN_A_DATE = re.compile(r"\d|(?i:\b(?:or|to|of|and|since)\b)")
AMBIGUOUS_DATE = re.compile(r"\d[-/.]\d\d?[-/.]\d{4}")  # "03/04/2020"
DAY_FIRST = re.compile(r"\d(?:st|nd|rd|th)?(?: of)? ?[A-Za-z]{3}")  # "3rd of May"

# Names and things.
# "Leonardo da Vinci"
NAME_ALONE = re.compile(
    r"[A-Z][\w.'’:&-]*(?: (?:[A-Z\d][\w.'’:&-]*|of|the|da|de|del|di|van|von)){0,5}|([\"'])[A-Z][^\"]*\1"
)
COMMON_PART_OF_A_NAME = re.compile(
    r"\b(?:(?:National |State )?Park|University|College|School|Academy|Institute|Museum|Gallery|Library|Hospital|Hotel"
    r"|Hostel|Church|Cathedral|Festival|Club|Cafe|Bakery|Restaurant|Market|Street|Avenue|Road|Bridge|River|Lake|Bay|Beach"
    r"|Islands?|Mountains?|Valley|Canyon|Falls|Forest|Trail|County|Marina|Stadium|Theat(?:er|re)|Cent(?:er|re)|Studio"
    r"|Foundation|Company|Bank|Award|Prize|Cup|Hall)\b"
)
PEOPLE = word_set("partner wife husband girlfriend boyfriend baby")
FIRMS = word_set("brand company firm employer sponsor manufacturer")
TWO_NAMES = re.compile(r"([A-Z][a-z]+) ([A-Z][a-z]+)")
NO_GIVEN_NAMES = word_set("The His Her Their My Mr Mrs Ms Dr Sir King Queen Saint President New North South Great")
PHRASE_BOUNDARY = DETERMINERS | PREPOSITIONS | CONJUNCTIONS | PARTICLES | {"and", "or"}
# "Pottery class" is still a class with another activity in it, and "reading the news" is not.
NAMED_BY_AN_ACTIVITY = word_set("class lesson course club group workshop tournament competition trip session studio")
IDLE_MODIFIERS = DETERMINERS | word_set(
    "new other favorite favourite main recent current latest first second special specific shared fun recreational"
)
EMPTY_NOUNS = {"favorite", "favourite", "one", "name", "answer", "thing"}

# Lists and orders.
_SIDE = r"(?:(?:the|an?) )?[\w$%]+(?: [A-Z]\w*)*"
SWAPPABLE = (
    re.compile(rf"(?:.* )?[Ff]rom ({_SIDE}) to ({_SIDE})"),  # "from Lyon to New York"
    re.compile(rf"({_SIDE}) (?:is|are|was|were) (?:\w+er|more \w+|less \w+) than ({_SIDE})"),  # "Ana is older than Ben"
    re.compile(rf"({_SIDE}) (?:\w+ )?(?:before|after) ({_SIDE})"),  # "Ana left before Ben"
    re.compile(r"([A-Z]\w+) (?:\w+ed|beat|paid|gave|taught|sold|told|lent|sent|owes|owns) ([A-Z]\w+)(?: [a-z].*)?"),
)
NUMBERED = re.compile(r"(?i)\b(?:first|second|then|finally|lastly|followed)\b|\d[.)] ")
NO_PLAIN_LIST = re.compile(r"(?i)\b(?:or|like|such as|including|etc|then|both|between)\b|[:/]| - ")
