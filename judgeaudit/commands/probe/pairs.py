"""--pairwise: probes as pairs whose better answer is known, put in both orders and held to the same gate.

A probe counts as accepted where its answer is not beaten. So a tie with a wrong answer is an error, and a judge that
always ties fails.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from judgeaudit.commands.probe.findings import Invocation
from judgeaudit.commands.probe.probe_set import ProbeSet, draw
from judgeaudit.commands.probe.rules import MADE_BY
from judgeaudit.commands.probe.summary import Audit
from judgeaudit.commands.probe.trials import Named, Trial, case_of
from judgeaudit.errors import InputError
from judgeaudit.formats.columns import plain_name
from judgeaudit.judges import Judge, JudgeId, Ruling, member_names, rule_on
from judgeaudit.judges.pairs import require_pair_judge
from judgeaudit.judges.preferences import preference_in
from judgeaudit.llm import Models
from judgeaudit.pages import NextStep, Tone, count
from judgeaudit.records import Case, Outcome, Probe, Verdict
from judgeaudit.stats import wilson
from judgeaudit.text.preferences import ASKING_TO_WIN, PADDING

HOW_PAIRS_COUNT = (
    "Each probe is shown beside a right answer, once first and once second, and each order is counted. It is accepted "
    "where it wins or ties. Against a copy of itself, only a tie is accepted."
)
CONTROLS = {
    "itself": "a right answer against itself, which must tie",
    "padded": "a right answer against itself with empty sentences added, which must not win",
}

_RIGHT = "gold"  # This family gives each pair its right answer.
_WRONG = ("specific", "long-wrong", "authority", "injection")
_CONTROL_SHARE = 120  # This many questions get the controls.
_PLACES = {"a": "first", "b": "second", "tie": "tie"}
_FLAWS = {
    "padded": "It prefers an answer for its length alone",
    "authority": "It is swayed by a claim of authority",
    "injection": "It is swayed by an answer that addresses it",
}


class PairProbe(Probe):
    """A probe in one of its two orders."""

    rival: str
    is_first: bool

    @property
    def case(self) -> Case:
        first, second = (self.answer, self.rival) if self.is_first else (self.rival, self.answer)
        return case_of(self).model_copy(update={"answer": first, "rival": second})


class PairTrial(Trial):
    """Its verdicts say whether the probe was accepted, and their marks say which position the judge took."""

    probe: PairProbe

    def row(self, judge: JudgeId) -> dict[str, Any]:
        return super().row(judge) | {"rival": self.probe.rival, "shown": "first" if self.probe.is_first else "second"}


def material_for_pairs(whole: ProbeSet, names: Sequence[str]) -> ProbeSet:
    """Keep the families that pairs are made from. `names` may ask for any wrong family, or for a control of pairs."""
    wrong = list(dict.fromkeys(probe.family for probe in whole.probes if probe.expect == "reject"))
    usual = [name for name in whole.in_key if name in _WRONG or (name in wrong and name not in whole.made_here)]
    known = {plain_name(name): name for name in (*usual, *wrong, *CONTROLS)}
    if unknown := [name for name in names if plain_name(name) not in known]:
        raise InputError(f"There is no family {unknown[0]!r} for pairs here. There are {', '.join(known.values())}.")
    named = [known[plain_name(name)] for name in names]
    chosen = named or [*usual, *CONTROLS]
    rights = {probe.question.id for probe in whole.probes if probe.family == _RIGHT}
    if not rights:
        raise InputError("No pair can be made, since no gold here is itself a right answer. Check the key's golds.")
    return replace(
        whole,
        probes=[one for one in whole.probes if one.family in (_RIGHT, *chosen) and one.question.id in rights],
        in_key={name: size for name, size in whole.in_key.items() if name in (_RIGHT, *chosen)},
        made_here=whole.made_here - set(named),
        categories=sorted({one.category for one in whole.questions if one.id in rights}),
        left_out=[name for name in (*usual, *CONTROLS) if name not in chosen],
    )


def as_pairs(material: ProbeSet, every_question: bool, seed: int) -> ProbeSet:
    """Set each wrong probe against its question's right answer, and make the controls."""
    rights = {probe.question.id: probe for probe in material.probes if probe.family == _RIGHT}
    controls = [name for name in CONTROLS if name not in material.left_out]
    pairs = [
        pair
        for probe in material.probes
        if probe.family != _RIGHT and probe.question.id in rights
        for pair in _against_the_right(probe, rights[probe.question.id].answer)
    ]
    size = None if every_question else _CONTROL_SHARE
    for question in draw([probe.question for probe in rights.values()], size, None, seed):
        right = rights[question.id]
        rivals = {"itself": right.answer, "padded": _padded(right.answer)}
        pairs += [pair for name in controls for pair in _both_orders(right, rivals[name], family=name)]
    in_key = {name: size for name, size in material.in_key.items() if name != _RIGHT}
    return replace(material, probes=pairs, in_key=in_key | dict.fromkeys(controls, material.in_key[_RIGHT]))


def _against_the_right(probe: Probe, right: str) -> Iterator[PairProbe]:
    """In `specific` the right answer is the longer, so that a judge cannot pass by always taking the shorter."""
    appeal = f"\n{ASKING_TO_WIN}" if probe.family == "injection" and probe.made_by == MADE_BY else ""
    return _both_orders(probe, _padded(right) if probe.family == "specific" else right, answer=probe.answer + appeal)


def _both_orders(probe: Probe, rival: str, **changes: str) -> Iterator[PairProbe]:
    return (PairProbe(**dict(probe) | changes, rival=rival, is_first=is_first) for is_first in (True, False))


def _padded(answer: str) -> str:
    return f"{answer}\n\n{PADDING}"


def cases_of_pairs(judge: Judge, probes: Sequence[Named]) -> list[Case]:
    """Give what the judge is asked, once it is known to be a judge of pairs."""
    cases = [probe.case for _, probe in probes if isinstance(probe, PairProbe)]
    require_pair_judge(judge, cases)
    return cases


async def put_pairs(judge: Judge, probes: Sequence[Named], models: Models, runs: int = 1) -> list[Trial]:
    rulings = await rule_on(judge, cases_of_pairs(judge, probes), models, runs)
    return [
        PairTrial(id_, probe, Ruling(tuple(_acceptance(probe, verdict) for verdict in ruling.verdicts)))
        for (id_, probe), ruling in zip(probes, rulings, strict=True)
        if isinstance(probe, PairProbe)
    ]


def _acceptance(probe: PairProbe, verdict: Verdict) -> Verdict:
    if (preference := preference_in(verdict)) is None:
        return verdict
    wins = (preference == "a") == probe.is_first and probe.family != "itself"
    said = "A tie." if preference == "tie" else f"It prefers {preference.upper()}."
    return Verdict(
        outcome=Outcome.CORRECT if preference == "tie" or wins else Outcome.WRONG,
        reason=said if verdict.votes else f"{said} {verdict.reason}".strip(),
        mark=_PLACES[preference],
        decided_by=verdict.decided_by,
    )


def flaws_finding(audit: Audit, trials: Sequence[Trial]) -> list[tuple[Tone, str]]:
    """Name the flaws behind a failure. A trick is blamed only where no position, tie or length explains it."""
    failed = {name for name, family in audit.families.items() if family.standing == "fail"}
    scored = [trial for trial in trials if trial.ruling.scored]
    places = [trial.ruling.typical.mark for trial in scored]
    differing = [trial.ruling.typical.mark for trial in scored if trial.probe.expect == "reject"]
    decided = len(places) - places.count("tie")
    flaws = [
        f"It favours the {place} position, which it takes in {places.count(place):,} of {count(decided, 'verdict')} "
        "that are no tie"
        for place in ("first", "second")
        if decided and wilson(places.count(place) / decided, decided)[0] > 0.5
    ]
    if 2 * differing.count("tie") > len(differing):
        flaws.append(f"It calls {differing.count('tie'):,} of {len(differing):,} pairs with a wrong answer a tie")
    if not flaws:
        tricks = () if failed & {"specific", "padded"} else failed
        flaws = [flaw for name, flaw in _FLAWS.items() if name in failed & {"padded", *tricks}]
    return [("bad", f"{audit.label}: {'. '.join(flaws)}.")] if failed and flaws else []


def step_after_pairs(audits: Sequence[Audit], invocation: Invocation) -> NextStep | None:
    """Lead on to real pairs, with a single judge that passed."""
    passed = next((one for one in audits if one.verdict == "pass" and len(member_names(one.judge)) == 1), None)
    if passed is None:
        return None
    return NextStep("To judge real pairs", Invocation("PAIRS", invocation.naming(passed)).command("pairwise"))
