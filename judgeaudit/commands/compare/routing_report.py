"""The part of `compare`'s report on routing by category."""

from judgeaudit.commands.compare.routing import Routing
from judgeaudit.pages import Interval, IntervalPlot, Section, Table, Text, points, with_interval


def routing_section(routing: Routing) -> Section:
    units = "groups" if routing.by_group else "questions"
    scores = [
        Interval("Routed, in sample", routing.in_sample, note="flatters: chosen on these questions"),
        Interval("Routed, held out", routing.held_out),
        Interval("Best single system, held out", routing.best_single),
    ]
    table = [[name, system, f"{routing.changes[name]} of {routing.folds}"] for name, system in routing.table.items()]
    return Section(
        "Routing by category",
        [
            Text(
                "Sending each category to its best system flatters the score if the systems are picked on the very "
                f"questions that are reported. For the held-out score, the {units} were dealt into {routing.folds} "
                "folds, and each fold was answered by the systems that were best on the others. Quote that one."
            ),
            IntervalPlot("Score", "Correct", scores),
            Text(
                f"Held out, routing differs from the best single system by {with_interval(routing.gain, points)} "
                f"points. In {routing.tables_changed} of the {routing.folds} folds, another table was chosen than this:"
            ),
            Table(["Category", "System", "Folds that chose another"], table, labels=2),
        ],
    )
