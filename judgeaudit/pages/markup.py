"""A report as one self-contained HTML page, or as Markdown."""

import re
from base64 import b64encode
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined, select_autoescape

from judgeaudit.pages import figures
from judgeaudit.pages.cases import pack, script_data
from judgeaudit.pages.document import Browser, Report, Selection, as_text, explanations
from judgeaudit.text.tokens import printable

_MARKDOWN_SYNTAX = re.compile(r"[\\`*|~$#]|(?<![^\W_])_|_(?![^\W_])|(?<=\])[(\[:]|^[-+=]")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)] )")


def to_html(report: Report) -> str:
    browsers = [block for section in report.sections for block in section.blocks if isinstance(block, Browser)]
    script = _read("browser.js")
    page = _templates().get_template("report.html.jinja")
    return printable(
        page.render(
            report=report,
            explained=explanations(report),
            packed=[pack(browser) for browser in browsers],
            link_to=partial(_link, browsers),
            script=script,
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        )
    )


def to_markdown(report: Report) -> str:
    page = _templates().get_template("report.md.jinja")
    return printable(page.render(report=report, explained=explanations(report)))


def _link(browsers: list[Browser], selection: Selection | None) -> str | None:
    """Tell browser.js which browser a link leads to, and with which filters."""
    if selection is not None:
        for position, browser in enumerate(browsers):
            if browser.cards and selection.keys() <= set(browser.facets):
                return script_data({"browser": position, "filters": dict(selection)})
    return None


def escape_markdown(text: object) -> str:
    """Put text on one line, in a form that Markdown shows as it is."""
    line = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(str(text).split()))
    line = _LIST_NUMBER.sub(r"\g<0>\\", line)
    return line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _read(name: str) -> str:
    return files("judgeaudit.reports").joinpath(name).read_text(encoding="utf-8")


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FunctionLoader(_read),
        autoescape=select_autoescape(["html.jinja"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(md=escape_markdown, as_text=as_text)
    environment.globals.update(figures=figures)
    return environment
