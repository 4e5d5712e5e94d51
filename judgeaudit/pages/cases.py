"""Judged answers as cards, and as the data that a page holds for its case browser."""

import json
import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judgeaudit.pages.document import Browser, Card, Selection
from judgeaudit.records import Question, Verdict
from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import SEED
from judgeaudit.text.tokens import printable

MOST_CASES = 25_000
MOST_CHARACTERS = 20_000_000

Cell = tuple[tuple[str, str], ...]  # The cases of one cell share a value of every facet.


@dataclass(frozen=True)
class PackedCases:
    json: str  # browser.js reads this. It is safe inside a script element.
    notes: Sequence[str]  # These say what the page leaves out.


def graded_card(item: Graded, facets: Selection) -> Card:
    own = {"Outcome": item.ruling.outcome.value, **facets}  # Where runs tie, no one verdict has the outcome.
    texts = [attempt.text for attempt in item.answer.attempts] if item.answer else []
    if len(texts) > 1:
        attempts = enumerate(zip(texts, item.by_attempt, strict=True), 1)
        texts = [f"Attempt {number} ({ruling.outcome}): {text}" for number, (text, ruling) in attempts]
    return case_card(item.question, "\n".join(texts), item.ruling.typical, facets=own)


def case_card(question: Question, answer: str, verdict: Verdict, *tags: str, facets: Selection | None = None) -> Card:
    """Make the card of one case. It has the facets Category and Outcome, besides those given."""
    fields = {
        "Gold": question.gold_with_choices,
        "Answer": answer if answer.strip() else "(empty)",
        "Judge's reason": verdict.reason,
        "Decided by": verdict.decided_by or "",
        "Facts": "\n".join(f"{mark.mark}: {mark.fact}" for mark in verdict.facts),
        "Votes": "\n".join(f"{member}: {vote}" for member, vote in verdict.votes.items()),
    }
    own = {"Category": question.category, "Outcome": verdict.outcome.value}
    return Card(question.text_with_choices or question.id, fields, tags, {**own, **(facets or {})}, question.id)


def pack(browser: Browser) -> PackedCases:
    """Pack the cases so that the page opens quickly. Each text is stored once, and cases give its position."""
    totals = Counter(map(_cell, browser.cards))
    cells = {cell: position for position, cell in enumerate(totals)}
    held = _fair_sample(browser.cards)
    fields = list(dict.fromkeys(name for card in held for name, text in card.fields.items() if text))
    positions = {"": 0}
    cases = [
        [cells[_cell(card)], *(positions.setdefault(text, len(positions)) for text in _texts(card, fields))]
        for card in held
    ]
    longest = _longest_that_fits([len(text) for text in positions])
    contents = {
        "facets": browser.facets,
        "fields": fields,
        "start": dict(browser.opening),
        "cells": [{"facets": dict(cell), "total": total} for cell, total in totals.items()],
        "texts": [text if len(text) <= longest else f"{text[:longest]}…" for text in positions],
        "cases": cases,
    }
    notes = []
    if len(held) < len(browser.cards):
        notes.append(
            f"This page holds {len(held):,} of {len(browser.cards):,} cases: each small group whole, and an equal "
            "random sample of each large one. The figures count every case, and all are in cases.jsonl."
        )
    if any(len(text) > longest for text in positions):
        notes.append(f"This page cuts texts at {longest:,} characters. They are whole in cases.jsonl.")
    return PackedCases(script_data(contents), notes)


def script_data(contents: object) -> str:
    return json.dumps(_printable(contents), ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")


def _printable(value: object) -> object:
    if isinstance(value, dict):
        return {printable(name): _printable(part) for name, part in value.items()}
    if isinstance(value, list) and value and not isinstance(value[0], list):  # The cases are numbers alone.
        return [_printable(part) for part in value]
    return printable(value) if isinstance(value, str) else value


def _cell(card: Card) -> Cell:
    return tuple(card.facets.items())


def _texts(card: Card, fields: Sequence[str]) -> Iterator[str]:
    yield from (card.id, card.title, ", ".join(card.tags))
    yield from (card.fields.get(name) or "" for name in fields)


def _fair_sample(cards: Sequence[Card]) -> Sequence[Card]:
    """Let the cells take turns to draw a case until the page is full. The cases keep their order."""
    if len(cards) <= MOST_CASES:
        return cards
    drawn: Counter[Cell] = Counter()
    turns = {}
    for position in random.Random(SEED).sample(range(len(cards)), len(cards)):
        cell = _cell(cards[position])
        turns[position] = drawn[cell]
        drawn[cell] += 1
    return [cards[position] for position in sorted(sorted(turns, key=turns.__getitem__)[:MOST_CASES])]


def _longest_that_fits(lengths: Sequence[int]) -> int:
    def size(longest: int) -> int:
        return sum(min(length, longest) for length in lengths)

    if sum(lengths) <= MOST_CHARACTERS:
        return max(lengths)
    return bisect_right(range(max(lengths)), MOST_CHARACTERS, key=size) - 1
