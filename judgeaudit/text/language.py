"""Whether a text is in English, and the little that the rules know of other languages."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from judgeaudit.text.english import FUNCTION_WORDS, LIGHT_WORDS, NEGATORS, VERBS, word_set
from judgeaudit.text.inflection import base_form
from judgeaudit.text.tokens import words

# These are common words of German, Dutch, Spanish, Polish and others too, so they show nothing.
_SHARED = word_set("a i s am an as do in is me no of on so to us was we he her also via per will been even had over")
_ONLY_ENGLISH = (
    (FUNCTION_WORDS | VERBS | LIGHT_WORDS) - _SHARED - word_set("die come form has her let be ago for at most but")
)
_OTHER_NEGATORS = frozenset(
    words("""nicht kein keine nein niet geen pas non nunca não nu nie inte ikke ei nem değil bukan tidak không hindi
    не нет ні δεν όχι ليس لا לא नहीं 不 没 沒 非 无 無 未 否 错""")
)
# These may deny or bound an answer, even where the question has them too.
_OTHER_TURNS = _OTHER_NEGATORS.union(
    words("""más menos mais plus moins più meno mehr weniger über unter meer minder więcej mniej больше меньше более
    менее fazla az hơn lebih kurang zaidi أكثر أقل अधिक ज़्यादा कम বেশি কম না 多 少 超 以 な ん 이상 이하 아닙니다
    antes después avant après vor nach до после önce sonra trước sau قبل بعد 前 后 後""")
)
_ONLY_FOREIGN = frozenset(
    words("""wer wen wem wie wo wofür wohin wann im beim mit dem nach dans avec
    welchen welchem welche welcher welches warum ist sind und ein eine wurde het een wat hoeveel zijn est
    une quel quelle qui quoi combien où sont que qué cuál quién cuándo dónde cuántos cómo fue una qual quem quando onde
    quantos uma che quale quanti sono della este cine câte jest kto czy jaki vad vem hur hva hvem hvor och mikä kuka
    nedir kaç hangi bir siapa apa berapa yang adalah của nào bao ano nini gani""")
).union(_OTHER_NEGATORS - {"non", "hindi"})
_WORD = r"[^\W\d_]{2,}"  # "Wien"
_PROSE = re.compile(rf"\b(?:{_WORD},? ){{2}}{_WORD} ?\?|\b(?:{_WORD},? ){{3}}{_WORD}")  # "Wo wohnt Anna?"
_CODE_OR_MATHS = re.compile(r"```.*?```|`[^`\n]*`|\$[^$\n]*\$|^.*[=;{}\\_].*$", re.MULTILINE)  # "`x += 1`", "$2x$"
_ENGLISH_PAIR = re.compile(r"\b(?:is|was|of|in|to|as) (?:an?|in|of|to)\b", re.IGNORECASE)  # "is a"
_INNER_CAPITAL = re.compile(r"(?<=[^.?!:\n] )[A-Z]\w*")  # a word of a name or title, which may be of any language
_ENGLISH_ENDINGS = ("ally", "ously", "ated", "cted", "ned", "yed", "ght", "ness", "ship", "'s")
_ACCENTED = re.compile(r"\b[a-zA-Z]*[À-ÖØ-öø-ɏḀ-ỿ]\w*")  # "années"
_READ_OF_A_TEXT = 500  # characters

# "The answer is", in the languages that benchmarks are most often translated into.
OTHER_DECLARATIONS = (
    r"\b(?:antwort|antwoord|respuesta|resposta|réponse|risposta|răspunsul|odpowiedź|svaret|jawabannya|jawaban|jibu"
    r"|cevap|đáp án|câu trả lời|ответ|відповідь|απάντηση|الإجابة|الجواب|उत्तर|উত্তর)"
    r"(?: (?:correcta|correta|correcte|corretta|finale?|đúng|الصحيحة))?"
    r"(?: (?:ist|lautet|is|es|é|est|è|este|to|är|adalah|ni|là|είναι|هي|هو|है|হল)(?!\w) ?:?| ?[:—])"
    r"|(?:答案|正确选项|正確選項)(?:应该|應該|应)?(?:[是为為选][:：]?|[:：])|(?:故|所以|因此|应)[选選]择?"
    r"|(?:答え|正解)(?:は、?|[:：])|(?:정답|답)(?:은|:)|คำตอบ(?:ที่ถูกต้อง)?(?:คือ|:)"
)
OTHER_DENIALS = (
    r"\b(?:nicht|pas|не|falsche?|mauvaise|yanlış|неверн\w+|неправильн\w+)\b|[不没错]"  # "die falsche Antwort"
)
OTHER_THAT = r" (?:dass|dat|[zż]e|что|що)\b"  # a comma before these ends no claim
OTHER_REASONS = r"\b(?:weil|denn|porque|ya que|parce qu|perch[eé]|[cç][uü]nk[uü]|потому что|так как)\b|因为|因為"
OTHER_YES = frozenset(words("ja oui sí sim sì да так evet ναι نعم हाँ 예 네 ใช่")) | {"是", "是的", "对", "はい"}
OTHER_NO = frozenset(words("nein nee non não нет ні hayır όχι لا नहीं 아니요 ไม่ใช่")) | {"否", "不是", "不", "いいえ"}

# Words that present an answer and cannot change it.
_FRAME = frozenset(
    words("""
    a an the it it's its that this there is are was were be would will must i i'd we my our think believe say choose
    pick select go with so thus therefore hence then answer answers option options choice choices letter statement
    correct right best final most likely probably corresponds clearly appropriate accurate one here of to in and both
    es er sie das der die ist sind also daher richtig het el la los las son opción correcta le les il elle est sont
    donc c o os é são è sono это सही है 입니다 번 です 是 为 為 的 了 所以 因此 选项 正确 答案 一共 有 个 個 元 ข้อ ครับ ค่ะ
    उत्तर উত্তর cevap dir dur tir tur
    """)
)
# "1.200,5", "1 200", "-2,5"
_ANY_NUMBER = re.compile(r"(?:(?<![\da-zA-Z])[-−])?\d{1,30}(?:[.,'’٫٬]\d{1,30}|[ \xa0\u202f]\d{3}(?!\d)){0,9}")
_GROUPED = r"[1-9]\d{{0,2}}(?:[{0} ']\d{{2,3}})*[{0} ']\d{{3}}"


def is_english(text: str) -> bool:
    """Whether the rules of English may read the text. False for prose that shows no sign of being English.

    Maths, code, names and a few words without grammar belong to no language, and may be read.
    """
    return _language(text) != "other"


def seems_english(texts: Iterable[str]) -> bool:
    """Whether a key's questions are in English. False only where much of the writing is plainly not."""
    languages = [_language(text) for text in texts]
    foreign = languages.count("other")
    return foreign <= languages.count("english") or foreign * 3 < len(languages)


def are_english(question: str, answer: str) -> bool:
    """Whether the rules of English may judge an answer: it or its question is plainly English, and neither is not."""
    if is_foreign(answer) or is_foreign(question):
        return False
    if (language := _language(question)) == "english":
        return True
    english, foreign = _small_words(answer[:_READ_OF_A_TEXT])
    if language == "other":  # it may be English with no small words, as a search query is
        return english > 1 and not foreign
    return english > 0 or not re.search(_WORD, answer)


def is_foreign(text: str) -> bool:
    """Whether the text shows signs of another language: its script, or as many of its small words as English ones."""
    english, foreign = _small_words(text[:_READ_OF_A_TEXT])
    return foreign >= max(1, english) or (english < 2 and _is_in_another_script(text[:_READ_OF_A_TEXT]))


def only_presents(said: str, question: str) -> bool:
    """Whether the words around an answer only present it or repeat the question, so that none can deny or bound it."""
    found = set(words(said))
    return found.isdisjoint(NEGATORS | _OTHER_TURNS) and found <= _FRAME.union(words(question))


def written_numbers(text: str) -> list[str]:
    """The numbers of a text in any script, with whatever marks group their digits."""
    return _ANY_NUMBER.findall(text)


def number_readings(written: str) -> set[Fraction]:
    """What a written number may mean. "2,5" has one reading, and "1.200" has two."""
    marks = str.maketrans("−’\xa0\u202f٫٬", "-'  .,")
    digits = "".join(str(unicodedata.digit(sign, sign)) for sign in written.translate(marks))
    return {
        Fraction(re.sub(f"[{group} ']", "", digits).replace(point, "."))
        for group, point in (",.", ".,")
        if re.fullmatch(rf"-?(?:{_GROUPED.format(group)}|\d+)(?:[{point}]\d+)?", digits)
    }


def _language(text: str) -> str:
    """Either "english", "other", or blank for a text that belongs to no language."""
    opening = text[:_READ_OF_A_TEXT]
    if is_foreign(opening):
        return "other"
    if _small_words(opening)[0] or _ENGLISH_PAIR.search(opening):
        return "english"
    return "other" if _PROSE.search(_CODE_OR_MATHS.sub("", opening)) else ""


def _small_words(text: str) -> tuple[int, int]:
    """How many of the text's words only English has, and how many only other languages have."""
    unnamed = text if text.isupper() else _INNER_CAPITAL.sub("", text)
    accented = _ACCENTED.findall(unnamed)  # without its accent, Vietnamese "thế" would be "the"
    english = sum(map(_is_only_english, words(_ACCENTED.sub("", unnamed))))
    return english, sum(word in _ONLY_FOREIGN for word in words(unnamed)) + sum(map(str.islower, accented)) // 2


def _is_only_english(word: str) -> bool:
    is_irregular_verb = len(word) > 3 and word != base_form(word) in VERBS
    return word in _ONLY_ENGLISH or is_irregular_verb or word.endswith(_ENGLISH_ENDINGS)


def _is_in_another_script(text: str) -> bool:
    """Letters that stand alone, as π and θ do in a formula, are symbols."""
    letters = "" if text.isascii() else "".join(re.findall(_WORD, text))
    return sum(not unicodedata.name(letter, "").startswith("LATIN") for letter in letters) * 6 > len(letters)
