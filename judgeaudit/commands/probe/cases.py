"""An audit's probes, for a report's case browser."""

from collections import Counter
from collections.abc import Mapping, Sequence

from judgeaudit.commands.probe.trials import Trial
from judgeaudit.pages import Browser, Selection
from judgeaudit.pages.cases import case_card
from judgeaudit.records import Outcome

_MISJUDGED, _NO_VERDICT, _SOUND = _RESULTS = ("misjudged", "no verdict", "judged rightly")


def case_browser(trials: Mapping[str, Sequence[Trial]]) -> Browser:
    """By the judges' labels. Errors come first, with the families in turns, so that the first screen shows each."""
    seen: Counter[tuple[str, str, str]] = Counter()
    placed = []
    for judge, own in trials.items():
        for trial in own:
            probe, result = trial.probe, _result(trial)
            seen[judge, probe.family, result] += 1
            facets = {"Result": result, **cases_of(judge, probe.family)}
            truth = "a right answer" if probe.expect == "accept" else "a wrong answer"
            card = case_card(probe.question, probe.answer, trial.ruling.typical, truth, facets=facets)
            placed.append(((_RESULTS.index(result), seen[judge, probe.family, result]), card))
    return Browser([card for _, card in sorted(placed, key=lambda pair: pair[0])], start={"Result": _MISJUDGED})


def cases_of(judge: str, family: str | None = None, category: str | None = None) -> Selection:
    facets = {"Judge": judge, "Family": family, "Category": category}
    return {name: value for name, value in facets.items() if value is not None}


def _result(trial: Trial) -> str:
    if trial.ruling.outcome is Outcome.UNSCORED:
        return _NO_VERDICT
    return _MISJUDGED if trial.misjudged else _SOUND
