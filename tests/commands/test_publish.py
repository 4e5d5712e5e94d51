"""`publish`: the whole road, what a rerun redoes, what it spends, and what its public files say and leave out."""

import csv
import shutil
import subprocess
from pathlib import Path

import pytest

import keyfix
from judgeaudit import InputError, label_accounts, publish
from judgeaudit.commands.publish.summary import PublishedPair, _ranks
from judgeaudit.pages import Table
from judgeaudit.pages.latex import to_latex
from judgeaudit.stats import Rate
from tests.people import fill, rows, write_csv
from tests.standin import serving, verdict

OUT = Path("paper")
NEXT = OUT / "next.xlsx"
PUBLIC = ("report.html", "report.md", "table.tex", "table.md", "table.csv", "methods.md", "cases.jsonl")
HOSTILE = ["[a] 50%", "*b_c & #1", r"\input{x}$^~", '<b>"d"</b> | --e', "=1+1", "模型 Ωμέγα модель 🚀", "Zoë's\nline"]
QUESTIONS = 60


def gold(at):
    return f"{100 + 7 * at} coins"


def benchmark():
    asked = [
        {
            "id": f"q{at}",
            "question": f"What did lot {at} cost?",
            "gold": gold(at),
            "category": ("early", "late")[at % 2],
        }
        for at in range(QUESTIONS)
    ]
    return write_csv("key.csv", asked)


def system(name, right, words="It cost"):
    """A system that is right on its first questions, and says so in words that `exact` accepts for only a third."""

    def answer(at):
        return f"{words} nothing much" if at >= right else f"{words} {gold(at)}" if at % 3 else gold(at)

    table = [{"id": f"q{at}", "answer": answer(at), "verdict": True, "memo": "SECRET"} for at in range(QUESTIONS)]
    return write_csv(f"{name}.csv", table)


def votes(sheet=NEXT):
    return {row["id"]: {"human": "right" if row["gold"] in row["answer"] else "wrong"} for row in rows(sheet)}


def run(results, **options):
    return publish(results, **{"key": "key.csv", "judge": "exact", "labels": 30, "out": OUT} | options)


def to_the_end(results, **options):
    done = run(results, **options)
    while done.summary["waiting"]:
        done = run(results, sheet=fill(NEXT, "Ana Lovelace.xlsx", votes()), **options)
    return done


def text(name):
    return (OUT / name).read_text(encoding="utf-8-sig")


def by_name(done, field):
    return {one["name"]: one[field] for one in done.summary["systems"]}


@pytest.fixture
def two():
    benchmark()
    return [system("strong", 54), system("weak", 15, "Roughly")]


def test_the_sample_goes_the_whole_road_and_says_that_a_model_labelled_it():
    done = publish("sample", judge="contains", labels=40, audit_questions=20, out=OUT)
    assert (done.status, done.summary["waiting"], len(done.summary["pairs"])) == (0, 0, 3)
    assert [one["name"] for one in done.summary["systems"]] == ["full-context", "retrieval", "summary"]
    assert "model-labelled" in text("methods.md") and "not checked" in text("methods.md")
    assert "reviewer" not in text("methods.md") and "from a model" in text("table.tex")
    assert not NEXT.exists()


def test_it_waits_for_labels_and_then_for_second_looks(two):
    first = run([Path(name).absolute() for name in two])
    assert (first.status, first.summary["waiting"], first.summary["pairs"]) == (3, len(rows(NEXT)), [])
    assert by_name(first, "judged")["strong"]["value"] == 18 / 60  # The verdicts in its file are all true.
    assert all("ncorrected" in text(name) for name in PUBLIC[:-1])

    second = run(two, sheet=fill(NEXT, "Ana Lovelace.xlsx", votes()))
    assert second.status == 3 and 0 < second.summary["waiting"] < first.summary["waiting"]
    assert all("rovisional" in text(name) for name in PUBLIC[:-1]) and "unchecked" in text("methods.md")

    done = to_the_end(two)
    assert done.status == 0 and not NEXT.exists() and done.summary["audit"]["verdict"] == "fail"
    for name, truth in {"strong": 0.9, "weak": 0.25}.items():
        assert by_name(done, "corrected")[name]["low"] < truth < by_name(done, "corrected")[name]["high"]
    assert [(row["rank"], row["system"]) for row in csv.DictReader(text("table.csv").splitlines())] == [
        ("1", "strong"),
        ("2", "weak"),
    ]
    methods = text("methods.md")
    assert all(words in methods for words in ("by 1 reviewer", "second look", "failed an audit", "stratified mean"))
    assert not any(words in methods for words in ("model-labelled", "unchecked", "clustered", "provisional"))
    for name in PUBLIC:
        assert not any(secret in text(name) for secret in ("SECRET", "Lovelace", str(Path.cwd()), "private/")), name

    before = [text(name) for name in PUBLIC]
    assert run(two, sheet="Ana Lovelace.xlsx").status == 0
    assert [text(name) for name in PUBLIC] == before


def test_a_rerun_asks_only_for_what_changed(two):
    corrected = by_name(to_the_end(two), "corrected")
    third = [*two, system("third", 30, "About")]
    added = run(third)
    assert added.status == 3 and 0 < added.summary["waiting"] <= 30 + 8  # Some controls come with its 30 answers.
    assert by_name(added, "rank") == {"strong": 1, "weak": 2, "third": None}
    assert by_name(added, "corrected")["third"]["value"] is None and "score of third yet" in text("methods.md")

    removed = run(two, judge="contains")
    assert (removed.status, by_name(removed, "corrected")) == (0, corrected)
    assert "third" not in text("report.html") and "judge contains" in text("methods.md")

    release = keyfix.apply("key.csv", [{"id": "q1", "gold": "nine coins"}], release="1.1")
    assert run(two, key=release).summary["waiting"] == 2
    golds = [row["gold"] for row in rows(NEXT)]
    assert (golds.count("nine coins"), len(golds)) == (2, 3)  # The third is a control, to check this round's reviewer.
    assert "the benchmark, release 1.1" in text("table.tex") and "1 correction" in text("methods.md")


def test_the_sheet_may_be_filled_in_where_it_lies(two):
    done = run(two)
    while done.summary["waiting"]:
        done = run(two, sheet=fill(NEXT, NEXT, votes()))
    assert run(two, sheet=NEXT).status == done.status == 0


def test_a_table_of_labels_does_not_outlive_the_answers_that_it_was_made_for(two):
    table = write_csv("labels.csv", [{"id": f"q{at}", "human": at < 54} for at in range(QUESTIONS)])
    assert run(two[0], sheet=table).status == 0
    system("strong", 0)
    assert run(two[0], sheet=table).summary["systems"][0]["corrected"]["value"] is None


def test_the_cost_is_told_first_and_held_for_the_whole_run(two, capsys):
    model = {"judge": "openai:any", "price": "any=100,100", "audit_questions": 4, "max_tokens": 20}
    with serving(lambda call: verdict("coins" in call.answer)) as server:
        estimate = run(two, dry_run=True, **model).summary["usage"]
        assert not server.calls and not (OUT / "private").exists()

        short = run(two, max_cost=1.5, **model)
        assert "About to spend" in capsys.readouterr().err
        assert short.summary["usage"]["calls"] == len(server.calls) < estimate["calls"]
        assert 0.5 < short.summary["usage"]["cost"] <= 1.5 and "$1.5 ran out" in " ".join(short.summary["warnings"])
        assert short.status == 3 and not NEXT.exists()

        assert run(two, **model).summary["waiting"] and len(server.calls) == estimate["calls"]
        again = run([*two, system("third", 0, "About")], no_cache=True, **model)
        assert again.summary["usage"]["calls"] == len(server.calls) - estimate["calls"] == QUESTIONS


def test_an_interrupted_run_goes_on(two, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("judgeaudit.commands.publish.command.label_pull", interrupt)
        run(two)
    assert run(two).summary["waiting"] == len(rows(NEXT))


def test_systems_come_from_a_column_or_from_folders(two):
    table = [{"system": name, "id": f"q{at}", "answer": gold(at)} for name in ("A", "a") for at in range(QUESTIONS)]
    assert by_name(run(table), "worst_rank") == {"A": 2, "a": 2}
    for name in two:
        Path("all", name[:-4]).mkdir(parents=True)
        shutil.copy(name, Path("all", name[:-4], "answers.csv"))
    assert set(by_name(run("all", out="other"), "rank")) == {"strong", "weak"}


@pytest.mark.parametrize(
    ("options", "message"),
    [({"key": None}, "--key"), ({"judge": "recorded"}, "one judge"), ({"labels": 0}, "1 or more")],
)
def test_bad_input_is_refused_before_anything_is_written(two, options, message):
    with pytest.raises(InputError, match=message):
        run(two, **options)
    assert not OUT.exists()


def test_systems_are_scored_on_the_same_categories(two):
    results = {"whole": two[0], "half": [{"id": f"q{at}", "answer": gold(at)} for at in range(0, QUESTIONS, 2)]}
    with pytest.raises(InputError, match="half has no answers in late"):
        run(results)
    assert by_name(run(results, category=["early", "late"]), "judged")["half"]["value"] == 0.5
    assert "half has no answer to 30 of the questions, which count as wrong" in text("table.md")


def test_a_plain_key_needs_no_categories_and_is_not_taken_for_the_sample():
    key = write_csv("sample.csv", [{"id": f"q{at}", "question": "How much?", "gold": gold(at)} for at in range(60)])
    labels = [{"id": f"q{at}", "human": at < 54} for at in range(60)]
    assert run(system("alone", 54), key=key, labels=60, sheet=labels).summary["systems"][0]["corrected"]["value"] == 0.9
    assert not any(words in text("methods.md") for words in ("fiction", "at random", "categories", "ranked"))
    assert "Rank" not in text("table.md")


def test_a_rank_spans_every_place_that_the_tests_allow():
    pairs = [
        PublishedPair(a=a, b=b, delta=Rate(), p_deciding=1, better=better)
        for a, b, better in [("a", "b", None), ("b", "c", None), ("a", "c", "a")]
    ]
    assert _ranks("abc", pairs) == {"a": (1, 2), "b": (1, 3), "c": (2, 3)}


def test_any_name_stays_text_and_fits_a_phone(two, page):
    done = run(dict.fromkeys([*HOSTILE[:-1], "x" * 300], two[0]))
    assert "'=1+1" in text("table.csv") and text("table.tex").isascii()
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((done.folder / "report.html").absolute().as_uri())
    assert set(page.locator(".board bdi").all_inner_texts()) == set(by_name(done, "name"))
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_table_compiles_whatever_is_in_a_name():
    names = [*HOSTILE, "".join(map(chr, range(0x400))), "\ud800", ""]
    table = Table(["[System]", "Score (%)"], [[name, "1–2"] for name in names])
    Path("table.tex").write_text(to_latex(table, "Scores", " ".join(HOSTILE)), encoding="ascii")
    Path("paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\listoftables\input{table}\end{document}"
    )
    for _ in range(2):  # The second pass reads the caption back, for the list of tables.
        done = subprocess.run(["pdflatex", "-halt-on-error", "paper"], capture_output=True, stdin=subprocess.DEVNULL)
        assert done.returncode == 0, done.stdout.decode(errors="replace")


def test_labels_come_through_argilla(two, argilla):
    done = run(two[0], dataset=argilla.dataset, labels=20)
    assert done.status == 3 and done.summary["url"] in done._report.findings[-1][1]
    label_accounts(OUT / "private" / "labels", argilla.people("ana"))
    while done.summary["waiting"]:
        queue = argilla.queue("ana")
        assert queue
        given = [(id_, vote) for id_, vote in votes().items() if id_ in queue]
        for start in range(0, len(given), 8):  # A busy server takes seconds over each vote.
            argilla.vote("ana", dict(given[start : start + 8]))
        done = run(two[0], labels=20)  # The folder remembers its dataset.
    assert done.status == 0 and done.summary["labelling"]["second_looks"]
    assert argilla.url not in text("report.html") and "by 1 reviewer" in text("methods.md")
