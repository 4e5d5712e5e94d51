"""What stands behind verdicts, how it follows them from command to command, and whether it is the same for several."""

from collections import defaultdict
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from judgeaudit.formats import Joined
from judgeaudit.judges import EMBEDDED, RECORDED, JudgeId, member_names
from judgeaudit.pages import count
from judgeaudit.records import Grading, Key, Results

_HASH_SHOWN = 8


def known(grading: Grading) -> Grading:
    """Drop what a `recorded` run says of its judge and key, since neither stands behind its verdicts."""
    return Grading(track=grading.track, left_out=grading.left_out) if grading.judge == RECORDED else grading


def carried(results: Results, key: Key | None, joined: Joined, allow_partial: bool) -> Grading:
    """Return what stands behind a file's verdicts. Only a key can tell anew which questions have no answer."""
    left_out = (len(joined.missing) if allow_partial else 0) + (0 if key else results.grading.left_out)
    return known(results.grading).model_copy(update={"left_out": left_out})


def passed_on(grading: Grading, setup: Mapping[str, Any]) -> dict[str, Any]:
    """Return the set-up of a run that gives no verdicts of its own, and whose key only names their questions."""
    judge = judge_behind(grading)
    return {
        "judges": [judge.model_dump()] if judge else [],
        "key": grading.key_sha256 and {"name": grading.key, "sha256": grading.key_sha256},
        "questions_from": setup["key"],
        "track": grading.track,
        "grading": grading.model_dump(),
    }


def judge_behind(grading: Grading) -> JudgeId | None:
    return JudgeId(**grading.model_dump(include=set(JudgeId.model_fields))) if grading.judge else None


def as_given_now(judge: JudgeId) -> Grading:
    """Return what would stand behind this judge's verdicts, the key apart."""
    return Grading(**judge.model_dump(include=set(JudgeId.model_fields)), version=version("judgeaudit"))


def judging_difference(a: Grading, b: Grading) -> tuple[str, str, str] | None:
    """Name the first part in which two gradings differ, and what each had. A part that one leaves out differs."""
    first, second = _judging(a) | _rules(a), _judging(b) | _rules(b)
    return next(
        ((part, first[part] or "none", second[part] or "none") for part in first if first[part] != second[part]), None
    )


def short_hash(sha256: str) -> str:
    return sha256[:_HASH_SHOWN]


def known_differences(gradings: Mapping[str, Grading]) -> dict[str, str]:
    """Name each part of the set-up in which systems are known to differ, with who has what."""
    systems: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name, grading in gradings.items():
        parts = _judging(grading) | {
            "key": grading.key_sha256 and short_hash(grading.key_sha256),
            "track": grading.track,
        }
        for part, value in parts.items():
            if value:
                systems[part][value].append(name)
    return {
        part: "; ".join(f"{value} for {', '.join(names)}" for value, names in values.items())
        for part, values in systems.items()
        if len(values) > 1
    }


def cautions(gradings: Mapping[str, Grading]) -> list[str]:
    """Warn of scores that are partial, or that different versions of the embedded judges gave."""
    told = [
        f"The score of {name} is partial: it leaves out {count(grading.left_out, 'question')} with no answer."
        for name, grading in gradings.items()
        if grading.left_out
    ]
    releases = {release for grading in gradings.values() for release in _rules(grading).values() if release}
    if len(releases) > 1:
        told.append(
            f"These were graded by judgeaudit {' and '.join(sorted(releases))}, whose embedded judges differ. "
            "Grade them again with one version."
        )
    return told


def unknown_parts(gradings: Mapping[str, Grading]) -> dict[str, list[str]]:
    """Name each part of the set-up that is unknown for some systems, with their names."""
    unknown = {
        "judge and rubric": [name for name, grading in gradings.items() if not grading.judge],
        "rubric": [name for name, grading in gradings.items() if _rubric_is_unknown(grading)],
        "key": [name for name, grading in gradings.items() if not grading.key_sha256],
        "track": [name for name, grading in gradings.items() if not grading.track],
    }
    return {part: names for part, names in unknown.items() if names}


def _rubric_is_unknown(grading: Grading) -> bool:
    """Another harness may name its judge's model, but not the prompt."""
    return bool(grading.judge) and grading.version is None and not grading.rubric_sha256


def _judging(grading: Grading) -> dict[str, str | None]:
    """List what must be equal for two gradings to be alike. A rubric counts by its text, not its name."""
    ours = grading.version is not None  # Only our own runs say that they had no scale and no facts.
    return {
        "judge": grading.judge,
        "rubric": grading.rubric_sha256 and short_hash(grading.rubric_sha256),
        "source": grading.source_sha256 and short_hash(grading.source_sha256),
        "scale": grading.scale or ("right or wrong" if ours else None),
        "facts": short_hash(grading.facts_sha256) if grading.facts_sha256 else "the key's own" if ours else None,
    }


def _rules(grading: Grading) -> dict[str, str | None]:
    is_embedded = any(member in EMBEDDED for member in member_names(grading.judge or ""))
    return {"version of judgeaudit": grading.version if is_embedded else None}
