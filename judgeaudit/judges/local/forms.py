"""Golds of a closed form: an option, a yes or a no, a sequence or an expression.

Each function gives None where the gold is not of its form.
"""

from string import ascii_uppercase

from judgeaudit.judges.local.exchange import Exchange, unsure
from judgeaudit.records import Choice, Question, Verdict
from judgeaudit.text.answers import breaks_off, casts_doubt, keeps_distance, offers_alternatives, takes_back
from judgeaudit.text.choices import listed_options, picks_gold, proven_options
from judgeaudit.text.facts import list_items, sequence_items
from judgeaudit.text.language import only_presents
from judgeaudit.text.maths import expressions, is_expression, same_expression, written_alike
from judgeaudit.text.numerals import exact_number, plain_notation
from judgeaudit.text.questions import Cue
from judgeaudit.text.sentences import concludes, sentences
from judgeaudit.text.stance import STANCE_TERMS, affirmed, declines, plain_yes_or_no, yes_or_no
from judgeaudit.text.terms import terms
from judgeaudit.text.tokens import words
from judgeaudit.text.values import find_values, is_figure, is_one_value, qualifier

_BRACKETS = frozenset("()[]{}<>")
_USUAL_LABELS = ascii_uppercase[:10]


def with_options(question: Question, exchange: Exchange) -> Question:
    """The question with its options as `choices`, where they stand in its text or its golds are bare letters."""
    if question.choices:
        return question
    options = listed_options(exchange.question)
    if not options and all(gold.strip("()") in set(_USUAL_LABELS) for gold in question.golds):
        options = tuple(Choice(label=label, text="") for label in _USUAL_LABELS)
    picks = [proven_options(gold, options, "") or set() for gold in question.golds] if options else []
    if not picks or not all(picks) or yes_or_no(question.golds[0]) is not None:
        return question
    all_required = question.all_required or len(picks[0]) > 1
    return question.model_copy(
        update={"choices": options, "golds": tuple(sorted(set().union(*picks))), "all_required": all_required}
    )


def option_verdict(question: Question, exchange: Exchange) -> Verdict:
    picked = proven_options(exchange.answer, question.choices, exchange.question)
    if picked is None:
        return unsure("The answer does not plainly pick an option.")
    named = " and ".join(sorted(picked)) or "none of the options"
    return Verdict.of(picks_gold(picked, question), f"The answer picks {named}, and the gold is {question.gold}.")


def yes_or_no_verdict(gold: str, exchange: Exchange) -> Verdict | None:
    wanted = yes_or_no(gold) if exchange.in_english else plain_yes_or_no(gold)
    if wanted is None:
        return None
    claims = exchange.claims
    deciding = [at for at, claim in enumerate(claims) if at in (0, len(claims) - 1) or concludes(claim)]
    said = {at: stance for at in deciding if (stance := plain_yes_or_no(claims[at])) is not None}
    if len(set(said.values())) != 1 or any(declines(claims[at]) for at in said) or not exchange.stands_by(max(said)):
        return unsure("The answer does not plainly say yes or no.")
    stance = said[max(said)]
    grounds, given = (set(terms(text)) - exchange.asked.terms - STANCE_TERMS for text in (gold, exchange.statement))
    figures, given_figures = ({*filter(str.isdigit, each)} for each in (grounds, given))
    if stance == wanted and any(b and 2 * len(a & b) < len(a) for a, b in ((grounds, given), (figures, given_figures))):
        return unsure("The answer agrees with the gold's yes or no, but on other grounds.")
    return Verdict.of(stance == wanted, f"The answer says {'yes' if stance else 'no'}, and the gold is “{gold}”.")


def sequence_verdict(gold: str, exchange: Exchange) -> Verdict | None:
    wanted = sequence_items(gold)
    of_signs = bool(wanted) and _BRACKETS.issuperset(wanted)
    of_numbers = (
        len(wanted) > 1 and _are_numbers(wanted) and not is_one_value(plain_notation(gold)) and not is_expression(gold)
    )
    ordered = of_signs or exchange.asked.has(Cue.ORDER, Cue.SORTING) or Cue.SORTING.is_in(exchange.question)
    items = list_items(gold)
    of_words = len(wanted) == len(items) or (len(items) == 1 and set(wanted) <= set(sequence_items(exchange.question)))
    if not (of_signs or of_numbers or (ordered and of_words and len(wanted) > 1)):
        return None
    if exchange.final and not exchange.final.firm:
        return unsure("The answer does not stand by its sequence.")
    given = _given_sequence(exchange, wanted)
    if given == wanted:
        return Verdict.of(True, "The answer gives the gold's items in the gold's order.")
    if sorted(given) == sorted(wanted):
        reason = "The answer gives the gold's items in another order."
        is_a_set = "all" in words(exchange.question) and not (exchange.asked.order_may_matter or gold[0] in _BRACKETS)
        return Verdict.of(not ordered, reason) if ordered or is_a_set else unsure(reason)
    may_be_a_part = not ordered and set(given) < set(wanted) and exchange.statement != exchange.answer
    if given and not may_be_a_part and _is_another_sequence(given, wanted):
        return Verdict.of(False, "The answer's sequence has other items than the gold's.")
    return unsure("The answer does not plainly give a sequence.")


def expression_verdict(gold: str, exchange: Exchange) -> Verdict | None:
    """Compare by algebra where the gold or the answer calls for it. Raises `TimeoutError` where that is too costly."""
    statement = exchange.statement.strip()
    if exact_number(gold) is not None:
        if not is_expression(statement) or is_figure(statement.rpartition("=")[2]):
            return None
    elif not is_expression(gold) or is_figure(gold):
        return None
    given = statement if is_expression(statement) or exact_number(statement) is not None else _sole_expression(exchange)
    if given is None or (exchange.final and not exchange.final.firm):
        return unsure("The answer does not plainly give one expression.")
    compact = "".join(given.split()).strip("$.")
    if same_expression(gold, given):
        repeats = is_expression(given) and compact in "".join(exchange.question.split())
        if repeats and compact != "".join(gold.split()).strip("$."):
            return unsure("The answer equals the gold, but only repeats the question's own expression.")
        return Verdict.of(True, f"The answer's {given} equals the gold.")
    if not written_alike(gold, given) or (given != statement and not exchange.final):
        return unsure(f"The answer's {given} could not be shown to equal the gold.")
    return Verdict.of(False, f"The answer's {given} is not the gold's {gold}.")


def _are_numbers(items: list[str]) -> bool:
    return all(exact_number(item) is not None for item in items)


def _given_sequence(exchange: Exchange, wanted: list[str]) -> list[str]:
    """The items of the declared answer or, with none, of what follows the last colon. A list may take several lines."""
    if final := exchange.final:
        whole = sequence_items(f"{final.text}{final.rest}")
        return whole if sorted(whole) == sorted(wanted) else sequence_items(final.text)
    lead, _, listed = exchange.answer.rpartition(":")
    lead = sentences(lead)[-1] if lead.strip() else ""
    is_aside = casts_doubt(lead) or (lead and not exchange.in_english)
    return [] if is_aside or (lead and breaks_off(exchange.answer) and "\n" not in listed) else sequence_items(listed)


def _is_another_sequence(given: list[str], wanted: list[str]) -> bool:
    """Whether the items are of the gold's kind, and no mere rewording of it: "3/2" may be the gold's "1.5"."""
    if _are_numbers(wanted):
        return _are_numbers(given) and {*map(exact_number, given)} != {*map(exact_number, wanted)}
    if _BRACKETS.issuperset(wanted):  # an answer may repeat the question's brackets before it closes them
        repeats = given[-len(wanted) :] == wanted and given[0] in "([{<"
        return (_BRACKETS.issuperset(given) or len(given) == 1) and not repeats
    return set(given) <= set(wanted) or (len(given) == len(wanted) > 3 and len(set(given) - set(wanted)) == 1)


def _sole_expression(exchange: Exchange) -> str | None:
    """The one expression that the last sentence adds to the question, where the words around it leave it as it is."""
    last = (sentences(exchange.statement) or [""])[-1]
    found = [expression for expression in expressions(last) if expression.strip("$") not in exchange.question]
    if len(found) != 1:
        return None
    rest = last.replace(found[0], " 1 ")
    if not exchange.in_english:
        return found[0] if only_presents(rest.replace(" 1 ", " "), exchange.question) else None
    is_bent = any(qualifier(rest, value) for value in find_values(rest))
    is_open = is_bent or affirmed(rest) != rest or keeps_distance(rest) or offers_alternatives(rest) or takes_back(rest)
    return None if is_open else found[0]
