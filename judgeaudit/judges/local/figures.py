"""Golds that are one number or one date: which figure an answer stands by, and whether that is the gold's."""

from dataclasses import replace
from fractions import Fraction
from math import copysign, isclose

from judgeaudit.judges.local.exchange import Exchange, unsure
from judgeaudit.records import Verdict
from judgeaudit.text.amounts import UNITS, Amount, find_amounts
from judgeaudit.text.answers import breaks_off, is_worked, keeps_distance, offers_alternatives
from judgeaudit.text.dates import DateMention, find_dates
from judgeaudit.text.language import number_readings, only_presents, written_numbers
from judgeaudit.text.maths import is_expression
from judgeaudit.text.numerals import exact_number, plain_notation
from judgeaudit.text.periods import WEEKDAYS, whole_year
from judgeaudit.text.questions import Asked, Cue
from judgeaudit.text.sentences import clauses, concludes, without_comparison
from judgeaudit.text.stance import affirmed, declines
from judgeaudit.text.terms import LIGHT_TERMS, terms
from judgeaudit.text.tokens import words
from judgeaudit.text.values import (
    Value,
    asked_scale,
    comparable,
    find_codes,
    find_values,
    gives,
    has_scale,
    identity,
    is_one_value,
    qualifier,
    tells_of_a_fall,
    without_values,
)

_UNCLEAR = "The answer does not plainly stand by one figure."
_RESTATES = 0.5  # the share of the question's terms in a sentence that answers it outright
_WEEKDAY_TERMS = frozenset(terms(" ".join(WEEKDAYS)))
_BRIEF = 2  # sentences
_FOLLOWS_ON = 4  # sentences
_NEAR = 0.1  # within this share of the gold, an estimate may be right
_ROUNDED = 0.01  # the same for a figure that was worked out from rounded ones
_OTHER_SCALES = (1e2, 1e3, 1e6, 1e9)  # percent, thousands, millions and billions
_HALF = 0.500001  # of the last place, with room for what floating point loses
_HALF_A_DAY = 720  # minutes
_LOOSE_DAYS = 7  # "the week before 3 May" may be out by so many


def figure_verdict(gold: str, exchange: Exchange) -> Verdict | None:
    """The verdict where the gold is one number or date, and None where it is not."""
    if exchange.final and not exchange.final.firm:
        return unsure(_UNCLEAR) if is_one_value(gold) else None
    is_number = exact_number(gold) is not None or written_numbers(gold) == [gold]
    is_long = bool(find_codes(gold)) and gold.replace(",", "").isdigit()  # a float would lose its last digits
    if (is_number and not exchange.in_english) or is_long:
        return _in_any_language(gold, exchange)
    wanted = _wanted(gold, exchange)
    if wanted is None or not (exchange.in_english or is_one_value(exchange.statement)):
        return None
    return _Figure(gold, wanted, exchange).verdict()


def _wanted(gold: str, exchange: Exchange) -> Value | None:
    """The gold's one value, as the question asks for it. None where the gold says more than that."""
    asked, values = exchange.asked, find_values(gold)
    if len(values) != 1 or find_codes(gold, asked.text) or affirmed(gold) != gold:
        return None
    [value] = values
    is_asked_for = asked.wants == ("date" if isinstance(value, DateMention) else "amount")
    says_more = set(terms(without_values(gold, values))) - asked.terms - LIGHT_TERMS - _WEEKDAY_TERMS
    if says_more and not (is_asked_for and _restates(gold, asked) and not asked.has(Cue.SECOND_QUESTION)):
        return None
    if isinstance(value, Amount):
        return replace(value, unit=value.unit or asked.unit)
    is_solved = exchange.final or is_worked(exchange.answer) or is_expression(asked.text)
    if value.text.isdigit() and not is_asked_for and (asked.wants == "amount" or is_solved):
        return replace(find_amounts(value.text, ())[0], start=value.start, end=value.end, unit=asked.unit)
    if asked.year_only and value.has_year and value.precision in ("day", "month"):
        year = whole_year(value.first.year)
        return replace(value, first=year.first, last=year.last, precision="year")
    return value


def _is_in_brackets(value: Value, sentence: str) -> bool:
    return sentence.rfind("(", 0, value.start) > sentence.rfind(")", 0, value.start)


def _restates(sentence: str, asked: Asked) -> bool:
    return len(asked.terms.intersection(terms(sentence))) >= _RESTATES * len(asked.terms)


class _Figure:
    """One wanted value, held against an answer in English."""

    def __init__(self, gold: str, wanted: Value, exchange: Exchange) -> None:
        self.gold, self.wanted, self.exchange = gold, wanted, exchange
        self.scale = asked_scale(exchange.question)
        self.known = {identity(value) for value in self._values(exchange.question)}

    def verdict(self) -> Verdict:
        exchange = self.exchange
        if (at := self._deciding_claim()) is None or not exchange.stands_by(at) or self._ends_on_another():
            return unsure(_UNCLEAR)
        claim = without_comparison(exchange.claims[at], exchange.question)
        sentence = affirmed(claim)
        offered = self._offered(sentence)
        if not offered or keeps_distance(clauses(sentence[: offered[0].start])[-1]) or declines(claim):
            return unsure(_UNCLEAR)
        others = [value for value in self._values(sentence) if not self._gives(sentence, value)]
        if set(others).isdisjoint(offered) and not (others and offers_alternatives(sentence)):
            return Verdict.of(True, f"The answer's {offered[0].text} is the gold's {self.wanted.text}.")
        if len(offered) == 1 and sentence == claim and self._is_final(at) and self._differs(claim, offered[0]):
            return Verdict.of(False, f"The answer gives {offered[0].text}, and the gold is {self.gold}.")
        return unsure(f"The answer's {offered[0].text} is neither plainly the gold's {self.gold} nor plainly another.")

    def _values(self, text: str) -> list[Value]:
        """The values of the wanted kind. Beside an amount, four digits are a year only where they follow "in"."""
        if isinstance(self.wanted, DateMention):
            return [value for value in find_values(text) if isinstance(value, DateMention)]
        dates = [
            date for date in find_dates(text) if not date.text.isdigit() or text.endswith(("in ", "In "), 0, date.start)
        ]
        return [amount for amount in find_amounts(text, dates) if self.wanted.ordinal or not amount.ordinal]

    def _offered(self, sentence: str) -> list[Value]:
        """The values that a sentence puts forward: a sum's result, what is counted, and not the question's own."""
        values = self._values(sentence)
        values = [value for value in values if value.start > sentence.rfind("=")] or values
        values = [value for value in values if not _is_in_brackets(value, sentence)]
        values = [value for value in values if identity(value) not in self.known] or values
        values = [value for value in values if comparable(self.wanted, value)] or values
        counted = self.exchange.asked.counted
        return [
            value for value in values if counted.intersection(terms(sentence[value.start : value.end + 40])[:3])
        ] or values

    def _deciding_claim(self) -> int | None:
        """Which sentence answers: a conclusion, the only one with a new figure, or one that answers at the outset."""
        exchange, claims = self.exchange, self.exchange.claims
        having = [at for at, claim in enumerate(claims) if self._values(claim)]
        if not having:
            return None
        if len(claims) == 1 or (concludes(claims[having[-1]]) and not is_one_value(claims[0])):
            return having[-1]
        new = [at for at in having if not self.known.issuperset(map(identity, self._values(claims[at])))]
        outright = [at for at in new if is_one_value(claims[at]) or _restates(claims[at], exchange.asked)]
        is_word_problem = len(self.known) > 1 and isinstance(self.wanted, Amount) and outright[:1] != [0]
        if is_worked(exchange.answer) and is_one_value(claims[0]):  # "18. She sells 9 at $2, and 9 * 2 = 18."
            opening, closing = ({*map(identity, self._offered(claims[at]))} for at in (0, having[-1]))
            return 0 if opening & closing else None
        if is_worked(exchange.answer) or is_word_problem:
            return having[-1] if having[-1] >= len(claims) - _BRIEF and not breaks_off(exchange.answer) else None
        if len(new) < 2:
            return new[0] if new else None
        answers_once = outright and (len(outright) == 1 or outright[0] < _BRIEF)
        if not answers_once:
            return None
        # A later amount may be the real answer, if it follows on closely, concludes, or speaks of what is asked.
        first, *again = outright
        goes_on = again or any(at <= first + _FOLLOWS_ON or concludes(claims[at]) for at in new if at > first)
        return None if goes_on and isinstance(self.wanted, Amount) else first

    def _ends_on_another(self) -> bool:
        """Whether the answer goes on past its declared figure, to end on one that the question does not give."""
        if not (final := self.exchange.final):
            return False
        stated = self.known.union(map(identity, self._values(self.exchange.claims[0])))
        return any(identity(value) not in stated for value in self._values(plain_notation(final.rest))[-1:])

    def _is_final(self, at: int) -> bool:
        """Whether the sentence is plainly all of the answer: declared, the end of the working, or in a short reply."""
        exchange, claims = self.exchange, self.exchange.claims
        if exchange.final:
            result = claims[at].rpartition("=")[2]
            return not any(self._gives(result, value) for value in self._values(result))
        ends_working = is_worked(exchange.answer) and at == len(claims) - 1
        # A step of the working may be the gold by chance, but a sentence that works nothing out may be the answer.
        others = [claim for claim in claims if not (ends_working and "=" in claim)]
        has_gold = any(self._gives(claim, value) for claim in others for value in self._values(claim))
        return not has_gold and (ends_working or len(claims) <= _BRIEF or concludes(claims[at]))

    def _gives(self, sentence: str, given: Value) -> bool:
        wanted, question = self.wanted, self.exchange.question
        is_a_fall = tells_of_a_fall(sentence) and not tells_of_a_fall(f"{question} {self.gold}")
        if is_a_fall and isinstance(wanted, Amount) and isinstance(given, Amount):
            is_signed = wanted.value < 0 or self.exchange.asked.has(Cue.CHANGE)
            given = replace(given, value=-abs(given.value)) if is_signed else given
        readings = [(wanted, given)]
        if isinstance(wanted, Amount) and isinstance(given, Amount) and self.scale > 1:
            readings += [(self._scaled(wanted), given), (wanted, self._scaled(given))]
        return any(gives(self.gold, one, sentence, other) for one, other in readings)

    def _scaled(self, amount: Amount) -> Amount:
        """A figure with no scale of its own is in the question's."""
        return amount if has_scale(amount) else replace(amount, value=amount.value * self.scale)

    def _differs(self, sentence: str, given: Value) -> bool:
        """Whether no rounding, scale, unit or bound could make the given value the wanted one."""
        wanted, bends = self.wanted, {qualifier(self.gold, self.wanted), qualifier(sentence, given)} - {""}
        if bends - {"rough"} or not comparable(wanted, given):
            return False
        if isinstance(wanted, DateMention) and isinstance(given, DateMention):
            asked = self.exchange.asked
            may_be_a_name = self.gold.isdigit() and asked.wants != "date" and not is_one_value(sentence)  # "1984"
            # What is the latest, or still to come, may have moved since the key was written.
            return _dates_differ(wanted, given, rough=bool(bends)) and not (may_be_a_name or asked.has(Cue.TOPICAL))
        assert isinstance(wanted, Amount) and isinstance(given, Amount)
        named_units = {UNITS[word].name for word in words(self.exchange.question) if word in UNITS}
        if given.unit and not wanted.unit and given.unit not in {*named_units, "dollar", "percent"}:
            return False  # the gold may be in another unit
        scale_is_known = has_scale(given) and (has_scale(wanted) or self.scale > 1)
        wanted = self._scaled(wanted) if scale_is_known else wanted
        # Words, brackets or a dash may carry the sign: "a fall of 5%", "(5)", "- 5".
        if self.exchange.statement.strip("*. ") != given.text or self.gold != wanted.text:
            given = replace(given, value=copysign(given.value, wanted.value))
        return _amounts_differ(wanted, given, rough=bool(bends), scale_is_known=scale_is_known)


def _dates_differ(wanted: DateMention, given: DateMention, *, rough: bool) -> bool:
    is_loose = rough or any(date.anchor or date.precision not in ("day", "month", "year") for date in (wanted, given))
    a, b = wanted.first, given.first
    may_be_month_first = a.day != a.month and (a.year, a.month, a.day) == (b.year, b.day, b.month)
    slack = max(_LOOSE_DAYS, wanted.days, given.days) if is_loose else 0
    return wanted.gap(given) > slack and not may_be_month_first


def _amounts_differ(wanted: Amount, given: Amount, *, rough: bool, scale_is_known: bool) -> bool:
    if wanted.upper is not None or given.upper is not None:
        return False
    if wanted.unit == "clock":  # "7:30" may be in the evening
        return given.unit == "clock" and (wanted.value - given.value) % _HALF_A_DAY != 0
    converted = wanted.measures == given.measures and wanted.unit != given.unit
    a, b = wanted.value, given.in_unit(wanted.unit) if converted else given.value
    are_whole = a % 1 == b % 1 == 0 and not (has_scale(wanted) or has_scale(given))
    leeway = _NEAR if rough or converted else 0 if are_whole and not wanted.measures else _ROUNDED
    factors = [1.0] if scale_is_known else [1.0, *_OTHER_SCALES, *(1 / scale for scale in _OTHER_SCALES)]
    return not any(isclose(a, b * factor, rel_tol=leeway or 1e-15) or _rounds(a, b * factor) for factor in factors)


def _rounds(a: float | Fraction, b: float | Fraction) -> bool:
    """Whether one is the other with fewer decimals."""
    return any(
        round(coarse, places) == coarse != 0 and abs(fine - coarse) * 10**places <= _HALF
        for fine, coarse in ((a, b), (b, a))
        for places in range(7)
    )


def _in_any_language(gold: str, exchange: Exchange) -> Verdict:
    """With no grammar to go by, a number counts only where every word around it is known to be harmless."""
    statement = exchange.claims[-1] if exchange.claims else ""
    numbers = written_numbers(statement)
    if (exact := exact_number(statement)) is not None and len(numbers) > 1:  # "3/5"
        given, rest = {exact}, ""
    elif len(numbers) == 1:
        given, rest = number_readings(numbers[0]), statement.replace(numbers[0], " ")
    else:
        return unsure(_UNCLEAR)
    harmless = " ".join([exchange.question, *(word for word in words(rest) if word in UNITS)])
    later = written_numbers(exchange.final.rest)[-1:] if exchange.final else []
    if not exchange.final and len(exchange.claims) > 1 and numbers[0] in written_numbers(exchange.question):
        return unsure(_UNCLEAR)  # The last sentence may only repeat the question.
    is_bent = any(sign in rest for sign in "<>≤≥≠?+")
    if not given or is_bent or not only_presents(rest, harmless) or later not in ([], numbers):
        return unsure(_UNCLEAR)
    wanted = number_readings(gold) if written_numbers(gold) == [gold] else {exact_number(gold) or Fraction()}
    # Of the two readings of "1.200", only the thousands are too exact to meet the gold by chance.
    if wanted and (max(given, key=abs) in wanted or given == wanted):
        return Verdict.of(True, f"The answer's {statement} gives the gold's {gold}.")
    scales = [Fraction(10) ** power for power in range(-12, 13)] if rest.strip(" .。") else [Fraction(1)]
    if not wanted or any(a == b * scale or _rounds(a, b) for a in wanted for b in given for scale in scales):
        return unsure("The answer's number may be the gold's in another notation or scale.")
    return Verdict.of(False, f"The answer gives {numbers[0]}, and the gold is {gold}.")
