"""The record of votes and what enters it, on a form that no command has."""

import shutil
import unicodedata
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from judgeaudit.crowd import Form, Place, Survey, Vote, Want, admit, ask, check_voters, gather_votes, read_votes
from judgeaudit.errors import InputError
from judgeaudit.runs.job import Job
from tests.people import lines, write_csv

FORM = Form(
    name="tasting",
    fields={"tea": "Tea", "water": "Water"},
    questions=[{"name": "taste", "title": "Good?", "required": True, "labels": {"good": "Good", "bad": "Bad"}}],
    guidelines="Sip.",
)
PAGES = {f"r{n}": {"tea": tea, "water": f"{80 + n} degrees"} for n, tea in enumerate(["007", "Assam", "Sencha"])}
SURVEY = Survey(FORM, PAGES, votes_needed=2, place=None, sheet="tasting")


def job():
    return Job("label pull", {"out": "votes"})


def sheet(name, *tastes, **columns):
    Path(name).parent.mkdir(exist_ok=True)
    filled = zip(PAGES.items(), tastes, strict=False)
    return write_csv(name, [{"id": id_, **page, "taste": taste, **columns} for (id_, page), taste in filled])


def pull(*sheets, survey=SURVEY, **options):
    votes = gather_votes(job(), Path("votes"), [survey], list(sheets), **options)
    return {(vote.reviewer, vote.record): vote.answers["taste"] for vote in votes}


def test_a_vote_says_who_when_from_where_and_what_was_shown_and_is_only_ever_added_to():
    pull(sheet("ana.csv", "good"))
    before = Path("votes/votes.jsonl").read_bytes()
    assert pull("ana.csv") == {("ana", "r0"): "good"}
    assert pull(sheet("ana.csv", "bad")) == {("ana", "r0"): "bad"}
    assert Path("votes/votes.jsonl").read_bytes().startswith(before)
    first, second = lines("votes/votes.jsonl")
    assert (first["reviewer"], Path(first["origin"]).name, first["shown"]) == ("ana", "ana.csv", PAGES["r0"])
    assert first["at"] < second["at"]


@pytest.mark.parametrize(
    ("first", "second"),
    [("ana/tasting.csv", "cai/tasting.csv"), ("tasting.csv", "next.csv"), ("cai.csv", "cai (1).csv")],
)
def test_a_files_name_never_replaces_another_files_votes(first, second):
    before = pull(sheet(first, "good", "good"))
    with pytest.raises(InputError, match="`reviewer` column"):
        pull(sheet(second, "good", "bad"))
    assert pull() == before
    assert len(pull(sheet(second, "good", "bad", reviewer="dee"))) == 4


def test_a_sheet_that_names_its_reviewer_replaces_their_votes_from_anywhere():
    pull(sheet("ana.csv", "good"))
    assert pull(sheet("later/anything.csv", "bad", reviewer="ANA")) == {("ana", "r0"): "bad"}


def test_a_next_sheet_with_no_name_is_not_taken_for_a_further_person():
    pull(sheet("ana.csv", "good"))
    with pytest.raises(InputError, match="somebody who has voted"):
        pull(sheet("next.csv", "bad"))


@pytest.mark.parametrize("copy", ["cai (1).csv", "Copy of cai.csv", "dee.csv"])
@pytest.mark.parametrize("together", [True, False])
def test_a_copy_is_no_second_voter(copy, together):
    shutil.copy(sheet("cai.csv", "good"), copy)
    if not together:
        pull("cai.csv")
    assert pull(*["cai.csv"] * together, copy) == {("cai", "r0"): "good"}


def test_names_that_differ_by_unicode_form_or_case_are_one_name():
    pull(sheet("a.csv", "good", reviewer="Zoë"))
    assert pull(sheet("b.csv", "bad", reviewer=unicodedata.normalize("NFD", "ZOË"))) == {("Zoë", "r0"): "bad"}


def test_a_table_in_memory_does_not_replace_an_earlier_one():
    pull([{"id": "r0", "taste": "good"}])
    with pytest.raises(InputError, match="`reviewer` column"):
        pull([{"id": "r0", "taste": "bad"}])


def test_a_sheet_sorted_without_its_ids_is_refused_and_a_respelt_cell_is_not():
    shifted = zip(PAGES, reversed(PAGES.values()), strict=True)
    with pytest.raises(InputError, match="sorted without its `id` column"):
        pull(write_csv("ana.csv", [{"id": id_, **page, "taste": "good"} for id_, page in shifted]))
    assert pull(sheet("ana.csv", "good", tea="7")) == {("ana", "r0"): "good"}


def test_sheets_can_be_counted_without_being_kept():
    assert pull(sheet("ana.csv", "good"), keep_sheets=False)
    assert read_votes(Path("votes")) == []


@pytest.mark.parametrize(("misses", "met", "left_out"), [(0, 0, False), (1, 1, False), (3, 20, False), (5, 20, True)])
def test_a_voter_is_left_out_only_where_slips_cannot_explain_their_misses(misses, met, left_out):
    votes = [Vote(record=str(n), reviewer="ana", answers={"taste": "good"}) for n in range(30)]
    [standing] = check_voters(votes, lambda vote: n >= misses if (n := int(vote.record)) < met else None).values()
    assert (standing.votes, standing.accuracy.n, standing.left_out) == (30, met, left_out)


def test_a_further_look_goes_to_another_person_unless_there_is_none_or_it_has_waited(argilla, monkeypatch):
    survey = replace(SURVEY, place=Place(dataset=argilla.dataset, workspace=argilla.dataset))
    wanted = {"r0": Want(avoid=[argilla.user("ana")])}
    ask(job(), survey, wanted, None, push=True)
    admit(job(), Path(argilla.people("ana")), Path("votes"), [(survey, wanted)])
    assert argilla.queue("ana") == {"r0"}
    admit(job(), Path(argilla.people("ben")), Path("votes"), [(survey, wanted)])
    assert (argilla.queue("ana"), argilla.queue("ben")) == (set(), {"r0"})
    ask(job(), survey, wanted, None, left_out=[argilla.user("ben")])
    assert (argilla.queue("ana"), argilla.queue("ben")) == ({"r0"}, set())
    monkeypatch.setattr("judgeaudit.crowd.hosts._PATIENCE", timedelta(0))
    ask(job(), survey, wanted, None)
    assert argilla.queue("ana") == argilla.queue("ben") == {"r0"}
