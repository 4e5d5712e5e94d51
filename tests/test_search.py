from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from judgeaudit.records import Passage, Question, Source
from judgeaudit.search import Excerpts, cite
from judgeaudit.text.tokens import estimate_tokens


def source(*texts, per_session=100):
    passages = [Passage(id=f"p{n}", text=text, session=str(n // per_session)) for n, text in enumerate(texts)]
    return Source(group=None, passages=passages)


def ask(text="Which kite flew?", gold="the crimson one", *evidence):
    return Question(id="q", text=text, golds=(gold,), evidence=evidence)


def roles(excerpts):
    return [(excerpt.passage.id, excerpt.role) for excerpt in excerpts]


def test_cited_neighbouring_and_related_passages_come_in_the_sources_order():
    texts = ["Kites are fun.", "Rain.", "Soup.", "Tea.", "Look at it go!", "Wow.", "Bye.", "Toast."]
    found = Excerpts(source(*texts, per_session=3)).around(ask("Which kite flew?", "x", "p4", "lost"), 500)
    assert roles(found) == [("p0", "related"), ("p3", "neighbour"), ("p4", "cited"), ("p5", "neighbour")]


def test_a_blind_search_does_not_follow_the_gold():
    excerpts = Excerpts(source("A kite.", "Crimson paint."))
    assert roles(excerpts.around(ask(), 500)) == [("p0", "related"), ("p1", "related")]
    assert roles(excerpts.around(ask(), 500, blind=True)) == [("p0", "related")]


def test_a_long_passage_is_cut_to_the_stretch_that_matters():
    long = "Nothing here. " * 900 + "The crimson kite flew. " + "Nor here. " * 900
    [excerpt] = Excerpts(source(long)).around(ask("Which kite flew?", "crimson", "p0"), 200)
    assert "The crimson kite flew." in excerpt.passage.text
    assert excerpt.passage.text[0] == excerpt.passage.text[-1] == "…"


def test_a_source_with_no_words_gives_what_is_cited():
    assert roles(Excerpts(source("?")).around(ask("Why?", "", "p0"), 100)) == [("p0", "cited")]


def test_a_citation_gives_date_and_speaker_but_no_hidden_text():
    passage = Passage(id="D1:1", text="Hi\nthere", speaker="Ona", day=date(2025, 3, 4), hidden="secret")
    assert cite(passage) == "[D1:1, Tuesday 4 March 2025, Ona] Hi there"


@given(st.lists(st.text("kite flé.\n", max_size=900), min_size=1, max_size=8), st.integers(0, 400))
def test_the_budget_is_never_passed(texts, budget):
    found = Excerpts(source(*texts)).around(ask("kite", "flé", "p0", "p3"), budget)
    assert sum(estimate_tokens(cite(excerpt.passage)) for excerpt in found) <= budget
