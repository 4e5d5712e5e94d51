"""The leaderboard, the files beside it, and what the terminal adds for the one who publishes."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from shutil import copyfile

from judgeaudit.commands.grade import judge_in_words
from judgeaudit.commands.publish import tables
from judgeaudit.commands.publish.methods import (
    VERDICTS,
    audit_sentences,
    coverage_sentences,
    key_in_words,
    labellers,
    listed,
    methods_paragraph,
)
from judgeaudit.commands.publish.steps import LABELS, PRIVATE
from judgeaudit.commands.publish.summary import PublishedPair, PublishedSystem, PublishSummary, Summary
from judgeaudit.formats.run_folders import Content
from judgeaudit.pages import (
    Block,
    HeatMap,
    Report,
    Section,
    Table,
    Text,
    Tone,
    count,
    p_value,
    percent,
    plain_interval,
    with_interval,
)
from judgeaudit.pages.document import Plot
from judgeaudit.pages.latex import BY_NUMBER, escape_latex
from judgeaudit.pages.markup import escape_markdown, to_html, to_markdown
from judgeaudit.stats import Rate
from judgeaudit.stats.estimators import FEWEST_LABELS

NEXT_SHEET = "next.xlsx"

_percent = partial(percent, digits=1)
_TRUTHS = {"reject": "wrong", "accept": "right"}
_PUBLIC = "report.html, report.md, table.tex, table.md, table.csv and methods.md"
_README = f"""\
You may publish {_PUBLIC}.
report.html is whole by itself. You may add cases.jsonl, which has every question, gold, answer and verdict, if the
benchmark's licence allows.

Keep all else to yourself, and do not host this folder as a whole. {PRIVATE}/ and summary.json can hold your
files' other columns, local paths, and reviewers' names and votes. Give reviewers {NEXT_SHEET} alone, since the
rest reveals the verdicts.

Back up {PRIVATE}/labels/, which holds the votes. To complete a card, fill in its file in {PRIVATE}/disclosures/.
"""


@dataclass(frozen=True)
class ScoreBoard(Plot):
    """Every system's place and scores, with its interval drawn on one axis from 0 to 100%."""

    kind = "leaderboard"
    summary: PublishSummary

    rank = staticmethod(tables.rank_in_words)
    figure = staticmethod(tables.in_percent)
    interval = staticmethod(tables.interval_in_percent)

    def table(self) -> Table:
        return tables.score_table(self.summary)


def leaderboard(summary: PublishSummary, cards: Mapping[str, Summary]) -> Report:
    """Make the page for hosting. It is made from figures alone, with no warning or set-up that could name a path."""
    board = ScoreBoard(summary)
    sections = [
        Section("Scores", [board, *map(Text, coverage_sentences(summary))], terminal=True),
        *_categories(summary),
        *_differences(summary),
        *_judge(summary),
        Section("Methods", [Text(methods_paragraph(summary))]),
        *(_card(one.name, cards[one.name]) for one in summary.systems),
    ]
    state = ": uncorrected" if not summary.corrected else "" if summary.is_final else ": provisional"
    title = f"Leaderboard of {key_in_words(summary.key)}{state}"
    return Report(title, list(_findings(summary)), sections, main=board, judge=judge_in_words(summary.grading))


def folder_files(page: Report, summary: PublishSummary, folder: Path, warnings: list[str]) -> dict[str, Content | None]:
    """List what the folder gets besides its summary and cases, and warn of names that LaTeX cannot set."""
    if unset := [one.name for one in summary.systems if BY_NUMBER in escape_latex(one.name)]:
        warnings.append(
            f"In table.tex, some characters of {listed(unset)} print as their numbers, unless you compile with "
            "LuaLaTeX or XeLaTeX and a font that has them."
        )
    return {
        "report.html": to_html(page),
        "report.md": to_markdown(page),
        **tables.table_files(summary),
        "methods.md": escape_markdown(methods_paragraph(summary)) + "\n",
        "README.txt": _README,
        NEXT_SHEET: partial(copyfile, folder / LABELS / NEXT_SHEET) if summary.waiting else None,
    }


def with_directions(page: Report, summary: PublishSummary, folder: Path, *, is_named: bool, is_whole: bool) -> Report:
    """End the findings with one sentence on what to do next, for the terminal alone."""
    again = "run the same command again" + ("" if is_named else f" with --out {shlex.quote(str(folder))}")
    votes = count(summary.waiting, "vote")
    if summary.waiting and summary.url:
        accounts = shlex.join(["judgeaudit", "label", "accounts", str(folder / LABELS), "PEOPLE"])
        step = f"have reviewers give {votes} at {summary.url} (`{accounts}` lets them in), then {again}"
    elif summary.waiting:
        more = "with" if is_named else "and"
        step = (
            f"fill in every row of a copy of {folder / NEXT_SHEET} ({votes} wanted), then {again} {more} --sheet COPY"
        )
    elif not is_whole:
        step = f"some answers or probes have no verdict, so mend the cause if you can, and {again}"
    elif summary.uncorrected:
        step = f"a corrected score takes {FEWEST_LABELS} labels of right or wrong, so raise --labels and {again}"
    else:
        step = f"publish {_PUBLIC} from {folder}, and keep the rest of that folder private"
    tone: Tone = "good" if summary.is_final and is_whole else "unsure"
    return replace(page, findings=[*page.findings, (tone, f"Next: {step}.")])


def _findings(summary: PublishSummary) -> Iterator[tuple[Tone, str]]:
    audit = f"{VERDICTS[summary.audit.verdict]} its audit"
    if summary.labelling is None:
        yield (
            "bad" if summary.audit.verdict == "fail" else "unsure",
            f"These scores are uncorrected: they rest on the judge alone, which {audit}. No labels correct them yet.",
        )
        return
    yield "neutral", _lead(summary.corrected, summary.pairs)
    yield (
        "unsure" if summary.model_labelled else "neutral",
        f"The corrected scores rest on {count(summary.labelling.drawn - summary.labelling.undecided, 'label')} from "
        f"{labellers(summary.labelling)}{', not from people' * (not summary.labelling.reviewers)}. The judge, which "
        f"{audit}, only guides which answers are labelled.",
    )
    if summary.uncorrected:
        names = listed(one.name for one in summary.uncorrected)
        yield "unsure", f"Uncorrected and unranked, for want of labels: {names}."
    if summary.waiting:
        unchecked = ", and the labels are unchecked" * summary.labelling.unchecked
        yield "unsure", f"This is provisional, with {count(summary.waiting, 'vote')} still wanted{unchecked}."


def _lead(ranked: Sequence[PublishedSystem], pairs: Sequence[PublishedPair]) -> str:
    best = ranked[0]
    score = _short(best.corrected)
    if len(ranked) == 1:
        return f"{best.name} scores {score}."
    if best.worst_rank == 1:
        return f"{best.name} leads with {score}, and is shown to be better than every other ranked system."
    beaten = {name for pair in pairs if pair.better == best.name for name in (pair.a, pair.b)}
    rivals = " or ".join(one.name for one in ranked[1:] if one.name not in beaten)
    return f"{best.name} scores {score}. It is not shown to be better than {rivals}."


def _categories(summary: PublishSummary) -> Iterator[Section]:
    def heat_map(systems: Sequence[PublishedSystem], score: str) -> HeatMap:
        rows = {one.name: {name: getattr(own, score) for name, own in one.categories.items()} for one in systems}
        return HeatMap("System", rows, high_is_good=frozenset(rows))

    if len(summary.systems[0].categories) < 2:
        return
    known = [own.corrected.known for one in summary.corrected for own in one.categories.values()]
    if any(known):
        gaps = [] if all(known) else [Text(f"A dash marks a category with fewer than {FEWEST_LABELS} labels.")]
        yield Section("By category, corrected", [heat_map(summary.corrected, "corrected"), *gaps])
    why = [Text("No category has enough labels for a corrected score.")] if known and not any(known) else []
    yield Section("By category, by the judge alone", [*why, heat_map(summary.systems, "judged")], folded=any(known))


def _differences(summary: PublishSummary) -> Iterator[Section]:
    def row(pair: PublishedPair) -> list[str]:
        result = f"{pair.better} is better" if pair.better else "not shown to differ"
        gap = with_interval(pair.delta, lambda share: f"{100 * (share or 0):+z.1f}")
        return [f"{pair.a} minus {pair.b}", result, gap, p_value(pair.p_deciding)]

    if pairs := summary.pairs or summary.judged_pairs:
        table = Table(["Pair", "Result", "Points [95% interval]", "p (Holm)"], list(map(row, pairs)), labels=2)
        note = Text("The p decides. Each interval is for its pair alone, and can exclude 0 where no order is shown.")
        title = "Differences, corrected" if summary.pairs else "Differences, by the judge alone"
        yield Section(title, [table, note], folded=len(summary.systems) > 4)


def _judge(summary: PublishSummary) -> Iterator[Section]:
    blocks: list[Block] = [Text(" ".join(audit_sentences(summary.audit)))]
    if errors := [[one.name, _short(one.fpr), _short(one.fnr)] for one in summary.corrected]:
        columns = ["System", "Wrong answers accepted", "Right answers rejected or left open"]
        blocks += [
            Text("The labels measure that error:"),
            Table(columns, errors),
        ]
    yield Section("The judge", blocks)
    families = [
        [name, _TRUTHS[own.expect], own.standing, _percent(own.accepted.value), plain_interval(own.accepted, _percent)]
        for name, own in summary.audit.families.items()
    ]
    table = Table(["Family", "Its answers are", "Standing", "Accepted", "95% interval"], families, labels=3)
    yield Section("The audit, family by family", [table], folded=summary.audit.verdict == "pass")


def _card(name: str, card: Summary) -> Section:
    """Set out a system's card for its readers, with what it lacks in one line and no advice on filling that."""
    rows = [[item["name"], item["status"], item["value"]] for item in card["items"] if item["status"] != "missing"]
    lacking = [item["name"] for item in card["items"] if item["status"] == "missing"]
    remarks = [f"Not declared, or not settled: {'; '.join(lacking)}."] * bool(lacking) + card["notes"]
    return Section(f"Card: {name}", [Table(["Item", "Status", "Detail"], rows, 3), *map(Text, remarks)], folded=True)


def _short(rate: Rate) -> str:
    return with_interval(rate, _percent)
