"""What stands behind recorded verdicts, and whether it is the same for several systems."""

from collections import defaultdict
from collections.abc import Mapping

from judgeaudit.judges import EMBEDDED, RECORDED, JudgeId
from judgeaudit.records import Grading

_HASH_SHOWN = 8


def known(grading: Grading) -> Grading:
    """`recorded` is no judge, and the key that it was run with is not the one behind its verdicts."""
    return Grading(track=grading.track) if grading.judge == RECORDED else grading


def judge_behind(grading: Grading) -> JudgeId | None:
    if grading.judge is None:
        return None
    return JudgeId(judge=grading.judge, rubric=grading.rubric, rubric_sha256=grading.rubric_sha256)


def same_judge(a: JudgeId, b: JudgeId) -> bool:
    """A rubric is its text: under another name it is the same, and once edited it is not."""
    return (a.judge, a.rubric_sha256 or a.rubric) == (b.judge, b.rubric_sha256 or b.rubric)


def short_hash(sha256: str) -> str:
    return sha256[:_HASH_SHOWN]


def known_differences(gradings: Mapping[str, Grading]) -> dict[str, str]:
    """Each part of the set-up in which systems are known to differ, with who has what."""
    systems: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name, grading in gradings.items():
        parts = {
            "judge": grading.judge,
            "rubric": grading.rubric_sha256 and short_hash(grading.rubric_sha256),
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


def unknown_parts(gradings: Mapping[str, Grading]) -> dict[str, list[str]]:
    """Each part of the set-up that is unknown for some systems, with their names."""
    unknown = {
        "judge and rubric": [name for name, grading in gradings.items() if not grading.judge],
        "rubric": [name for name, grading in gradings.items() if _rubric_is_unknown(grading)],
        "key": [name for name, grading in gradings.items() if not grading.key_sha256],
        "track": [name for name, grading in gradings.items() if not grading.track],
    }
    return {part: names for part, names in unknown.items() if names}


def _rubric_is_unknown(grading: Grading) -> bool:
    """Another harness may name its judge's model, but not the prompt."""
    judge = grading.judge
    reads_one = judge and judge not in EMBEDDED and not judge.startswith("python:") and " panel of " not in judge
    return bool(reads_one) and not grading.rubric_sha256
