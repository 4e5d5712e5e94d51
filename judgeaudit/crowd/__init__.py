"""Asking people anything, in Argilla or by spreadsheet. A command brings its draw, its form and its tally."""

from judgeaudit.crowd.accounts import admit
from judgeaudit.crowd.evidence import Evidence, evidence_of
from judgeaudit.crowd.rounds import ask, gather_votes, keep_plan, read_plan
from judgeaudit.crowd.server import Place, choose_place
from judgeaudit.crowd.sheets import cell
from judgeaudit.crowd.surveys import Form, Page, Sent, Survey, Want, digest, kept_setting, load_form
from judgeaudit.crowd.votes import MODEL, Standing, Vote, check_voters, person, read_votes, slips_too_often

__all__ = [
    "MODEL",
    "Evidence",
    "Form",
    "Page",
    "Place",
    "Sent",
    "Standing",
    "Survey",
    "Vote",
    "Want",
    "admit",
    "ask",
    "cell",
    "check_voters",
    "choose_place",
    "digest",
    "evidence_of",
    "gather_votes",
    "keep_plan",
    "kept_setting",
    "load_form",
    "person",
    "read_plan",
    "read_votes",
    "slips_too_often",
]
