"""What limits a diagnosis, in plain sentences."""

from collections.abc import Iterator, Sequence

from judgeaudit.commands.diagnose.memories import is_block
from judgeaudit.commands.diagnose.stages import Diagnosis
from judgeaudit.commands.diagnose.summary import SystemDiagnosis
from judgeaudit.pages import count, percent

_TRIVIAL = 0.25  # of the source: passages picked blindly would then hold one in four pieces of evidence


def limits_of(system: SystemDiagnosis, diagnoses: Sequence[Diagnosis]) -> Iterator[str]:
    name = system.name
    retrieved = [one.graded.answer.retrieved for one in diagnoses if one.graded.answer]
    if all(value is None for value in retrieved):
        yield (
            f"{name} has no field `retrieved`, so its misses get no stage. Save what was retrieved for each question, "
            "or name its column with --map retrieved=COLUMN."
        )
    if unknown := system.apart.get("unknown_ids"):
        yield f"For {count(unknown, 'question')}, {name} retrieved only ids that the key's source does not have."
    if (system.share_of_source or 0) >= _TRIVIAL:
        yield (
            f"{name} retrieves {percent(system.share_of_source, 0)} of the source for a question, on average. "
            "With so much, finding the evidence is nearly trivial: go by recall at a small k."
        )
    if any(map(is_block, retrieved)):
        yield f"What {name} retrieved is one block of text. Its headings, paragraphs or lines were ranked in order."
    if inferred := sum(one.is_inferred and one.stage in ("store", "retrieve") for one in diagnoses):
        yield (
            f"For {count(inferred, 'miss', 'misses')} of {name}, even the cited passages do not state the gold, so the "
            "memories may have been enough without stating it. A model named with --judge can decide that."
        )
    if "store" in system.stages and (untold := sum(one.stage == "retrieve" and not one.stored for one in diagnoses)):
        yield f"--stored could not be matched for {count(untold, 'miss', 'misses')} of {name}, counted as `retrieve`."
