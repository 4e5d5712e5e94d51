"""A summary into terminal, Markdown and HTML. Each command builds one `Report`, which all three render."""

from judgeaudit.pages.document import Block, Card, Cards, Report, Section, Table, Text, Tone
from judgeaudit.pages.figures import count, decimal, p_value, percent, points, with_interval
from judgeaudit.pages.rate_charts import HeatMap, Interval, IntervalPlot

__all__ = [
    "Block",
    "Card",
    "Cards",
    "HeatMap",
    "Interval",
    "IntervalPlot",
    "Report",
    "Section",
    "Table",
    "Text",
    "Tone",
    "count",
    "decimal",
    "p_value",
    "percent",
    "points",
    "with_interval",
]
