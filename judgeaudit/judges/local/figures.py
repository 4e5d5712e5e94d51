"""Golds that are one number or one date: which figure an answer stands by, and whether that is the gold's."""

from dataclasses import replace
from fractions import Fraction
from math import isclose

from judgeaudit.judges.local.exchange import Exchange, unsure
from judgeaudit.records import Verdict
from judgeaudit.text.amounts import UNITS, Amount, find_amounts
from judgeaudit.text.answers import closing_statement, is_worked, keeps_distance, offers_alternatives
from judgeaudit.text.dates import DateMention, find_dates
from judgeaudit.text.language import number_readings, only_presents, written_numbers
from judgeaudit.text.numerals import exact_number
from judgeaudit.text.periods import whole_year
from judgeaudit.text.sentences import concludes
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
    without_values,
)

_UNCLEAR = "The answer does not plainly stand by one figure."
_RESTATES = 0.5  # the share of the question's terms in a sentence that answers it outright
_NEAR = 0.1  # within this share of the gold, an estimate may be right
_ROUNDED = 0.01  # the same for a figure that was worked out from rounded ones
_OTHER_SCALES = (1e2, 1e3, 1e6, 1e9)  # percent, thousands, millions and billions
_LOOSE_DAYS = 7  # "the week before 3 May" may be out by so many


def figure_verdict(gold: str, exchange: Exchange) -> Verdict | None:
    """The verdict where the gold is one number or date, and None where it is not."""
    if exchange.final and not exchange.final.firm:
        return unsure(_UNCLEAR) if is_one_value(gold) else None
    if not exchange.in_english and (exact_number(gold) is not None or written_numbers(gold) == [gold]):
        return _in_any_language(gold, exchange)
    if exact_number(gold) is not None and find_codes(gold) and (number := exact_number(exchange.statement)) is not None:
        return Verdict.of(
            number == exact_number(gold), f"The answer gives {exchange.statement}, and the gold is {gold}."
        )
    wanted = _wanted(gold, exchange)
    if wanted is None or not (exchange.in_english or is_one_value(exchange.statement)):
        return None
    return _Figure(gold, wanted, exchange).verdict()


def _wanted(gold: str, exchange: Exchange) -> Value | None:
    """The gold's one value, as the question asks for it. None where the gold says more than that."""
    asked, values = exchange.asked, find_values(gold)
    if len(values) != 1 or find_codes(gold, asked.text):
        return None
    [value] = values
    if set(terms(without_values(gold, values))) - asked.terms - LIGHT_TERMS or affirmed(gold) != gold:
        return None
    if isinstance(value, DateMention):
        is_a_count = asked.wants == "amount" or (
            asked.wants != "date" and (exchange.final or is_worked(exchange.answer))
        )
        if not (value.text.isdigit() and is_a_count):
            year = whole_year(value.first.year)
            by_year = asked.year_only and value.has_year and value.precision in ("day", "month")
            return replace(value, first=year.first, last=year.last, precision="year") if by_year else value
        [value] = find_amounts(gold, ())
    return replace(value, unit=value.unit or asked.unit)


class _Figure:
    """One wanted value, held against an answer in English."""

    def __init__(self, gold: str, wanted: Value, exchange: Exchange) -> None:
        self.gold, self.wanted, self.exchange = gold, wanted, exchange
        self.scale = asked_scale(exchange.question)
        self.known = {identity(value) for value in self._values(exchange.question)}

    def verdict(self) -> Verdict:
        exchange = self.exchange
        if (at := self._deciding_claim()) is None or not exchange.stands_by(at) or self._goes_on_to_another(at):
            return unsure(_UNCLEAR)
        claim = exchange.claims[at]
        sentence = affirmed(claim)
        offered = self._offered(sentence)
        if not offered or keeps_distance(sentence[: offered[0].start]) or declines(claim):
            return unsure(_UNCLEAR)
        if self._gives(sentence, offered[0]) and self._has_no_rival(sentence, offered):
            return Verdict.of(True, f"The answer's {offered[0].text} is the gold's {self.wanted.text}.")
        elsewhere = any(self._gives(said, value) for said in exchange.sentences for value in self._values(said))
        is_final = bool(exchange.final) or (is_worked(exchange.answer) and at == len(exchange.claims) - 1)
        if len(offered) == 1 and sentence == claim and (is_final or not elsewhere) and self._differs(claim, offered[0]):
            return Verdict.of(False, f"The answer gives {offered[0].text}, and the gold is {self.gold}.")
        return unsure(f"The answer's {offered[0].text} is neither plainly the gold's {self.gold} nor plainly another.")

    def _values(self, text: str) -> list[Value]:
        """The values of the wanted kind. Beside an amount, four digits are a year only where they follow "in"."""
        if isinstance(self.wanted, DateMention):
            return [value for value in find_values(text) if comparable(self.wanted, value)]
        dates = [
            date for date in find_dates(text) if not date.text.isdigit() or text[: date.start].lower().endswith("in ")
        ]
        return [amount for amount in find_amounts(text, dates) if self.wanted.ordinal or not amount.ordinal]

    def _offered(self, sentence: str) -> list[Value]:
        """The values that a sentence puts forward: a sum's result, what is counted, and not the question's own."""
        values = self._values(sentence)
        counted = self.exchange.asked.counted
        for is_meant in (
            lambda value: value.start > sentence.rfind("="),
            lambda value: identity(value) not in self.known or self._gives(sentence, value),
            lambda value: identity(value) not in self.known,
            lambda value: (
                comparable(self.wanted, value) and getattr(value, "unit", "") != "" != getattr(self.wanted, "unit", "")
            ),
            lambda value: not counted.isdisjoint(terms(sentence[value.start : value.end + 30])[:3]),
        ):
            values = list(filter(is_meant, values)) or values
        return values

    def _deciding_claim(self) -> int | None:
        """The position of the sentence that answers: a conclusion, the only one with a figure, or an outright opening."""
        claims, asked = self.exchange.claims, self.exchange.asked
        having = [at for at, claim in enumerate(claims) if self._values(claim)]
        new = [at for at in having if not self.known.issuperset(map(identity, self._values(claims[at])))]
        if not having:
            return None
        closing = closing_statement(self.exchange.answer) if is_worked(self.exchange.answer) else ""
        if concludes(claims[having[-1]]) or (closing and having[-1] == len(claims) - 1):
            return having[-1]
        if len(new or having) == 1:
            first = (new or having)[0]
            only_repeats = not new and not self.exchange.final and len(claims) > 1
            return None if only_repeats else first
        first = (new or having)[0]
        restates = len(asked.terms.intersection(terms(claims[first]))) >= _RESTATES * len(asked.terms)
        return first if is_one_value(claims[first]) or (restates and not closing and first <= 1) else None

    def _goes_on_to_another(self, at: int) -> bool:
        """Whether the answer ends on another figure, after a declared one or where the gold is worked out in steps."""
        final = self.exchange.final
        later = self._values(final.rest)[-1:] if final else []
        stated = {*map(identity, self._values(self.exchange.claims[at])), *self.known}
        return any(identity(value) not in stated for value in later)

    def _has_no_rival(self, sentence: str, offered: list[Value]) -> bool:
        if not all(self._gives(sentence, value) for value in offered):
            return False
        others = [value for value in self._values(sentence) if not self._gives(sentence, value)]
        return not (others and offers_alternatives(sentence))

    def _gives(self, sentence: str, given: Value) -> bool:
        if isinstance(given, Amount) and isinstance(self.wanted, Amount) and has_scale(given) != has_scale(self.wanted):
            in_full = gives(self.gold, self._scaled(self.wanted), sentence, self._scaled(given))
            return in_full or (
                (self.scale == 1 or not has_scale(given)) and gives(self.gold, self.wanted, sentence, given)
            )
        return gives(self.gold, self.wanted, sentence, given)

    def _scaled(self, amount: Amount) -> Amount:
        """A figure with no scale of its own is in the question's."""
        return amount if has_scale(amount) else replace(amount, value=amount.value * self.scale)

    def _differs(self, sentence: str, given: Value) -> bool:
        """Whether no rounding, scale, unit or bound could make the given value the wanted one."""
        bends = {qualifier(self.gold, self.wanted), qualifier(sentence, given)} - {""}
        if bends - {"rough"} or not comparable(self.wanted, given):
            return False
        if isinstance(self.wanted, DateMention) and isinstance(given, DateMention):
            return _dates_differ(self.wanted, given, rough=bool(bends))
        assert isinstance(self.wanted, Amount) and isinstance(given, Amount)
        named_units = {UNITS[word].name for word in words(self.exchange.question) if word in UNITS}
        if given.unit and not self.wanted.unit and given.unit not in {*named_units, "dollar", "percent"}:
            return False  # the gold may be in another unit
        if self.scale > 1 and has_scale(given):
            return _amounts_differ(self._scaled(self.wanted), given, rough=bool(bends), scale_is_known=True)
        known = has_scale(given) and has_scale(self.wanted)
        return _amounts_differ(self.wanted, given, rough=bool(bends), scale_is_known=known)


def _dates_differ(wanted: DateMention, given: DateMention, *, rough: bool) -> bool:
    is_loose = rough or any(date.anchor or date.precision not in ("day", "month", "year") for date in (wanted, given))
    a, b = wanted.first, given.first
    may_be_month_first = (a.month, a.day) == (b.day, b.month) and not any(map(str.isalpha, given.text))
    return wanted.gap(given) > _LOOSE_DAYS * is_loose and not may_be_month_first


def _amounts_differ(wanted: Amount, given: Amount, *, rough: bool, scale_is_known: bool) -> bool:
    if wanted.upper is not None or given.upper is not None:
        return False
    converted = wanted.measures == given.measures and wanted.unit != given.unit
    a, b = wanted.value, given.in_unit(wanted.unit) if converted else given.value
    if a == -b and not given.text.startswith(("-", "−")) and wanted.unit:
        return False  # "a loss of $5" is -$5
    are_whole = a % 1 == b % 1 == 0 and not (has_scale(wanted) or has_scale(given))
    leeway = _NEAR if rough or converted else 0 if are_whole and not wanted.measures else _ROUNDED
    factors = [1.0] if scale_is_known else [1.0, *_OTHER_SCALES, *(1 / scale for scale in _OTHER_SCALES)]
    return not any(isclose(a, b * factor, rel_tol=leeway or 1e-15) or _rounds(a, b * factor) for factor in factors)


def _rounds(a: float, b: float) -> bool:
    """Whether one is the other with fewer decimals."""
    return any(round(fine, places) == coarse != 0 for fine, coarse in ((a, b), (b, a)) for places in range(7))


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
    said = " ".join(word for word in words(rest) if word not in UNITS)
    later = written_numbers(exchange.final.rest)[-1:] if exchange.final else []
    is_bent = any(sign in rest for sign in "<>≤≥≠?+")
    if not given or is_bent or not only_presents(said, exchange.question) or later not in ([], numbers):
        return unsure(_UNCLEAR)
    wanted = number_readings(gold) if written_numbers(gold) == [gold] else {exact_number(gold) or Fraction()}
    # Of the two readings of "1.200", only the thousands are too exact to meet the gold by chance.
    if wanted and (max(given, key=abs) in wanted or given == wanted):
        return Verdict.of(True, f"The answer's {statement} gives the gold's {gold}.")
    scales = [Fraction(10) ** power for power in range(-12, 13)] if rest.strip(" .。") else [Fraction(1)]
    if not wanted or any(
        a == b * scale or _rounds(float(a), float(b)) for a in wanted for b in given for scale in scales
    ):
        return unsure("The answer's number may be the gold's in another notation or scale.")
    return Verdict.of(False, f"The answer gives {numbers[0]}, and the gold is {gold}.")
