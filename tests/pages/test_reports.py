import pytest
from markdown_it import MarkdownIt

from judgeaudit.pages import Card, Cards, HeatMap, Interval, IntervalPlot, Report, Section, Table, Text
from judgeaudit.pages.markup import to_html, to_markdown
from judgeaudit.pages.terminal import print_report
from judgeaudit.stats import rate


def report_holding(text):
    half = rate([0, 1])
    blocks = [
        Text(text),
        Table([text], [[text]]),
        Cards([Card(text, {"Answer": text}, [text])], 1),
        IntervalPlot(text, "Accepted", [Interval(text, half)], 0.05),
        HeatMap(text, {text: {text: half}}),
    ]
    return Report(text, [("bad", text)], [Section(text, blocks, terminal=True)], [text], judge=text, notes=[text])


def test_markup_stays_text_in_html():
    page = to_html(report_holding("<script>alert(1)</script>"))
    assert "<script>alert" not in page
    assert "&lt;script&gt;alert(1)" in page


@pytest.mark.parametrize(
    "text", ["<b>x</b>", "a | b", "*x* _y_ `z`", "![x](y) [a](b)", "# x", "- x", "12. x", "> x", "a\n\n    b", "&amp;"]
)
def test_markup_stays_text_in_markdown(text):
    def structure(markdown):
        tokens = MarkdownIt().enable("table").parse(markdown)
        return [part.type for token in tokens for part in token.children or [token] if part.type != "text"]

    assert structure(to_markdown(report_holding(text))) == structure(to_markdown(report_holding("plain")))


def test_markup_stays_text_in_the_terminal(capsys):
    print_report(report_holding("[red]x[/red]\x1b[2J"))
    printed = capsys.readouterr().out
    assert "[red]x[/red]" in printed
    assert "\x1b" not in printed


def test_an_axis_spans_its_intervals_and_its_line():
    ticks = IntervalPlot("", "", [Interval("", rate([0] * 1000))], line=0.05).ticks()
    assert (ticks[0], ticks[-1]) == (0, pytest.approx(0.05))


def test_the_terminal_names_the_judge_first_and_keeps_routine_notes_for_verbose(capsys):
    report = Report("Title", [], [], ["Act on this."], judge="local", notes=["Routine."])
    print_report(report)
    assert capsys.readouterr().out.splitlines() == ["Judge: local", "Warning: Act on this."]
    print_report(report, verbose=True)
    assert "Note: Routine." in capsys.readouterr().out


def test_a_control_that_fails_wholly_is_the_darkest_cell():
    heat = HeatMap("Family", {}, controls=frozenset({"gold"}))
    assert (heat.shade("gold", 0), heat.shade("gold", 1)) == (1, 0)
