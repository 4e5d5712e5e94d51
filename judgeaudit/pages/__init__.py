"""A summary into terminal, Markdown and HTML. Each command builds one `Report`, which all three render."""

from judgeaudit.pages.document import (
    THIS_RUN,
    Block,
    Browser,
    Card,
    Cards,
    NextStep,
    Report,
    Section,
    Selection,
    Table,
    Text,
    Tone,
)
from judgeaudit.pages.figures import (
    count,
    decimal,
    figure,
    order_in_words,
    p_value,
    percent,
    plain_interval,
    points,
    why_a_range,
    with_interval,
)
from judgeaudit.pages.rate_charts import HeatMap, Interval, IntervalPlot
from judgeaudit.pages.system_charts import LineChart

__all__ = [
    "THIS_RUN",
    "Block",
    "Browser",
    "Card",
    "Cards",
    "HeatMap",
    "Interval",
    "IntervalPlot",
    "LineChart",
    "NextStep",
    "Report",
    "Section",
    "Selection",
    "Table",
    "Text",
    "Tone",
    "count",
    "decimal",
    "figure",
    "order_in_words",
    "p_value",
    "percent",
    "plain_interval",
    "points",
    "why_a_range",
    "with_interval",
]
