"""The paper's table, in LaTeX, Markdown and CSV."""

from collections.abc import Iterator
from functools import partial

from judgeaudit.commands.grade import judge_in_words
from judgeaudit.commands.publish.methods import VERDICTS, coverage_sentences, key_in_words, labellers
from judgeaudit.commands.publish.summary import BothScores, PublishedSystem, PublishSummary
from judgeaudit.formats.run_folders import Content
from judgeaudit.formats.tables import write_csv
from judgeaudit.pages import Table
from judgeaudit.pages.figures import NONE
from judgeaudit.pages.latex import to_latex
from judgeaudit.pages.markup import escape_markdown
from judgeaudit.stats import Rate


def table_files(summary: PublishSummary) -> dict[str, Content]:
    table, caption = score_table(summary), " ".join(_caption(summary))
    rule = ["---" if at < table.labels else "--:" for at in range(len(table.columns))]
    header, *body = ([*map(escape_markdown, row)] for row in (table.columns, *table.rows))
    lines = "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *body))
    rows = [_csv_row(system, summary) for system in summary.systems]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return {
        "table.tex": to_latex(table, "Scores", caption),
        "table.md": f"{lines}\n{escape_markdown(caption)}\n",
        "table.csv": partial(write_csv, columns=columns, rows=rows),
    }


def score_table(summary: PublishSummary) -> Table:
    """Set out the scores in percent. A corrected one never shares a column with one that is not."""
    systems = summary.systems
    columns = {"Rank": list(map(rank_in_words, systems))} if any(one.rank for one in systems[1:]) else {}
    columns["System"] = [one.name for one in systems]
    labels = len(columns)
    if summary.corrected:
        columns["Corrected (%)"] = [in_percent(one.corrected) for one in systems]
        columns["95% interval"] = [interval_in_percent(one.corrected) for one in systems]
        columns["Judge alone (%)"] = [in_percent(one.judged) for one in systems]
        columns["Labels"] = [f"{one.labels:,}" for one in systems]
    else:
        columns["Uncorrected (%)"] = [in_percent(one.judged) for one in systems]
        columns["95% interval"] = [interval_in_percent(one.judged) for one in systems]
    if len({one.judged.asked for one in systems}) > 1:
        columns["Questions"] = [f"{one.judged.asked:,}" for one in systems]
    return Table(list(columns), list(zip(*columns.values(), strict=True)), labels)


def rank_in_words(system: PublishedSystem) -> str:
    return "–".join(dict.fromkeys(map(str, (system.rank, system.worst_rank)))) if system.rank else NONE


def in_percent(rate: Rate) -> str:
    return "–".join(dict.fromkeys(f"{100 * end:.1f}" for end in rate.ends)) if rate.known else NONE


def interval_in_percent(rate: Rate) -> str:
    return "[{:.1f}, {:.1f}]".format(*(100 * end for end in rate.interval)) if rate.known else NONE


def _caption(summary: PublishSummary) -> Iterator[str]:
    """Say what the figures rest on, since a table is often read without its methods."""
    judge = f"the judge {judge_in_words(summary.grading)}, which {VERDICTS[summary.audit.verdict]} its audit"
    asked = {one.judged.asked for one in summary.systems}
    on = key_in_words(summary.key) + (f" ({min(asked):,} questions)" if len(asked) == 1 else "")
    if summary.labelling:
        yield f"{'Provisional accuracy' if summary.waiting else 'Accuracy'} on {on}."
        yield f"The verdicts of {judge}, are corrected by labels from {labellers(summary.labelling)}."
        if summary.uncorrected:
            yield "A system with the judge's score alone is uncorrected, and is not ranked."
    else:
        yield f"Uncorrected accuracy on {on}, by {judge}. No labels correct these scores."
    if any(one.judged.range for one in summary.systems):
        yield "A score that is a range counts the answers that the judge left open as wrong, and then as right."
    if any(one.score.clustered for one in summary.systems):
        yield "Intervals are clustered by group."
    if any(one.rank != one.worst_rank for one in summary.systems):
        yield "A rank that is a range is a tie: it spans every place that the paired tests allow."
    yield from coverage_sentences(summary)


def _csv_row(system: PublishedSystem, summary: PublishSummary) -> dict[str, object]:
    status = "uncorrected" if not system.corrected.known else "provisional" if summary.waiting else "corrected"
    row: dict[str, object] = {"rank": system.rank, "worst_rank": system.worst_rank, "system": system.name}
    row |= {"status": status, **_figures(system), "questions": system.judged.asked, "labels": system.labels}
    row["model_labelled"] = summary.model_labelled
    for category, scores in system.categories.items() if len(system.categories) > 1 else ():
        row |= {f"{name}:{category}": value for name, value in _figures(scores).items()}
    return row


def _figures(scores: BothScores) -> dict[str, float | None]:
    """Give both scores as fractions. The judge's has two ends, which are equal unless it is a range."""
    corrected, judged = scores.corrected, scores.judged
    parts = [
        (corrected, ("corrected", "corrected_low", "corrected_high"), (corrected.ends[0], *corrected.interval)),
        (judged, ("judged_least", "judged_most", "judged_low", "judged_high"), (*judged.ends, *judged.interval)),
    ]
    return {
        name: round(value, 6) if rate.known else None
        for rate, names, values in parts
        for name, value in zip(names, values, strict=True)
    }
