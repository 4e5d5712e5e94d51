"""A report as one self-contained HTML page, or as Markdown."""

import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined, select_autoescape

from judgeaudit.pages import figures
from judgeaudit.pages.document import Report, as_text

_MARKDOWN_SYNTAX = re.compile(r"[\\`*|~$#]|(?<![^\W_])_|_(?![^\W_])|(?<=\])[(\[:]|^[-+=]")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)] )")


def to_html(report: Report) -> str:
    return _templates().get_template("report.html.jinja").render(report=report)


def to_markdown(report: Report) -> str:
    return _templates().get_template("report.md.jinja").render(report=report)


def _escape_markdown(text: object) -> str:
    line = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(str(text).split()))
    line = _LIST_NUMBER.sub(r"\g<0>\\", line)
    return line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


@cache
def _templates() -> Environment:
    folder = files("judgeaudit.reports")
    environment = Environment(
        loader=FunctionLoader(lambda name: folder.joinpath(name).read_text(encoding="utf-8")),
        autoescape=select_autoescape(["html.jinja"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(md=_escape_markdown, as_text=as_text)
    environment.globals.update(figures=figures)
    return environment
