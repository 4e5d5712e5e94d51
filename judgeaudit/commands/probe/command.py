"""The `probe` command, and the options that it shares with the commands that audit through it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Unpack

from judgeaudit.commands.probe.findings import Invocation, next_step
from judgeaudit.commands.probe.gate import Breach, Limits
from judgeaudit.commands.probe.generator import with_written
from judgeaudit.commands.probe.origins import SAVED_PROBES, gather_probes, read_origins
from judgeaudit.commands.probe.pairs import as_pairs, cases_of_pairs, material_for_pairs, put_pairs, step_after_pairs
from judgeaudit.commands.probe.probe_set import ProbeSet
from judgeaudit.commands.probe.report import probe_report
from judgeaudit.commands.probe.rules import MADE_BY
from judgeaudit.commands.probe.stopping import put_until_failed
from judgeaudit.commands.probe.summary import summarise_audits
from judgeaudit.commands.probe.trials import Named, Trial, case_of, probes_for, put_probes
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, choose_categories
from judgeaudit.formats.files import json_lines
from judgeaudit.judges import EMBEDDED, RECORDED, Judge, JudgeId, require_columns
from judgeaudit.judges.criteria import cases_asked, use_facts_by_default
from judgeaudit.judges.kinds import DEFAULT_RUBRIC
from judgeaudit.judges.pairs import PAIRWISE
from judgeaudit.records import Case
from judgeaudit.runs.job import Job
from judgeaudit.runs.judges import SIDE_BY_SIDE, choose_judges, ready_to_judge
from judgeaudit.runs.options import JudgingOptions, several
from judgeaudit.runs.run import Run
from judgeaudit.signatures import with_options
from judgeaudit.stats import SEED

_CALLS_TO_REPEAT = ("cache", "price", "max_cost", "max_tokens", "reasoning_effort", "concurrency")


class AuditOptions(JudgingOptions, total=False):
    """Probes and the gate.

    Args:
        probes (FILE…): Ready-made probes, or an earlier audit's folder, in place of those that the rules make.
        labelled (FILE…): Real answers with people's labels, or the folder of `label pull`. They add two families.
        family (NAME…): Use this family only, on every question.
        sample (N): Use this many questions, in the categories' proportions.
        max_fpr (SHARE): The largest share of a wrong family that a judge may accept. By default, 0.05.
        max_fnr (SHARE): The largest share of a control that a judge may reject or leave open. By default, 0.10.
        gate: Exit with status 1 unless every judge passes.
    """

    probes: Data | Sequence[Data] | None
    labelled: Data | Sequence[Data] | None
    family: str | Sequence[str] | None
    sample: int | None
    max_fpr: float | None
    max_fnr: float | None
    gate: bool | None


def limits_in(options: AuditOptions) -> Limits:
    """Return the gate's limits, with the default for each that was not given."""
    given = {"max_fpr": options.get("max_fpr"), "max_fnr": options.get("max_fnr")}
    return Limits(**{name: limit for name, limit in given.items() if limit is not None})


@with_options(
    without=["allow_partial"],
    first=["judge", "rubric", "sample", "stop_early", "gate", "out"],
    helps={"judge": SIDE_BY_SIDE},
)
def probe(
    key: Data | None = None,
    *,
    pairwise: bool = False,
    panel: bool = False,
    generator: str | None = None,
    verifier: str | None = None,
    per_category: int | None = None,
    every_question: bool = False,
    stop_early: bool = False,
    **options: Unpack[AuditOptions],
) -> Run:
    """Audit judges and rubrics with answers whose truth is known. With no judge, audit every embedded one.

    Args:
        key: The benchmark's questions and golds, or `sample`. With --probes or --labelled it may be left out.
        pairwise: Audit a judge of pairs, with pairs whose better answer is known. Its default rubric is pairwise.
        panel: Audit the judges as one panel, and not side by side.
        generator (M): A model that writes the probes, in place of the rules. Where it declines, theirs stand in.
        verifier (M): A model that confirms each written probe. By default, the generator.
        per_category (N): Probe this many questions of each category.
        every_question: Give every family to every question. By default, some go to a seeded share.
        stop_early: Stop asking a judge once it is shown to fail.

    Returns:
        A `Run`. Its summary has `audits`, one a judge, each with a `verdict` and a `basis`. Its cases are the probes.

    Example:
        judgeaudit.probe("sample", judge="contains", stop_early=True).summary["audits"][0]["verdict"]
    """
    _check_pairwise(pairwise, options)
    if not several(options.get("judge")) and options.get("fallback") is None:
        options["judge"] = EMBEDDED
    job = Job("probe", options)
    probes, labelled, family = options.get("probes"), options.get("labelled"), options.get("family")
    sample, gate = options.get("sample"), options.get("gate")
    limits, mapping = limits_in(options), job.mapping
    _check_generator(generator, verifier, has_key=key is not None, has_probes=bool(several(probes)))
    _check_choices(job, options, per_category, every_question=every_question, stop_early=stop_early)
    judges = choose_judges(job, panel=panel, default_rubric=PAIRWISE if pairwise else DEFAULT_RUBRIC)
    origins = read_origins(job, key, several(probes), several(labelled), mapping, judges)
    whole = gather_probes(job, origins, job.categories, [] if pairwise else several(family), job.seed)
    if pairwise:
        whole = material_for_pairs(whole, several(family))
    elif any(question.has_criteria_alone for question in whole.all_questions()):
        judges = _judges_for_criteria(job, whole, generator, panel=panel)
    if every_question:
        whole = replace(whole, made_here=frozenset())
    drawn = whole.sampled(sample, per_category, job.seed)
    trials: dict[JudgeId, list[Trial]] = {}
    breaches: dict[JudgeId, list[Breach]] = {}

    async def audit() -> tuple[ProbeSet, ProbeSet]:
        made = drawn
        if generator and origins.key:
            questions = choose_categories(origins.key.questions, job.categories)
            made = await with_written(
                drawn, origins.key, questions, generator, verifier or generator, job.models, job.seed
            )
        asked = ready_to_judge(job, [(probe.question, probe) for probe in made.probes], judges)
        if options.get("facts") is not None:
            made = replace(made, probes=[probe.model_copy(update={"question": question}) for question, probe in asked])
        shown = as_pairs(made, every_question, job.seed) if pairwise else made
        for one in judges:
            own = probes_for(one, shown)
            put = partial(put_pairs if pairwise else put_probes, one, models=job.models, runs=job.runs)
            if stop_early:
                require_columns(one, cases_of_pairs(one, own) if pairwise else _cases_of(one, own))
                trials[one.id], breaches[one.id] = await put_until_failed(own, put, limits, job.seed)
            else:
                trials[one.id], breaches[one.id] = await put(own), []
        return made, shown

    to_save, probe_set = job.wait(audit)
    job.setup |= {"sample": sample, "per_category": per_category, "every_question": every_question}
    job.setup |= {"stop_early": stop_early} | ({"pairwise": True} if pairwise else {})
    job.setup |= {"families": list(several(family)), "generator": generator, "verifier": verifier or generator}
    _add_caveats(job, probe_set, list(trials))
    summary = summarise_audits(probe_set, trials, breaches, limits, job.seed)
    verdicts = {audit.verdict for audit in summary.audits}
    complete = not any(audit.unscored for audit in summary.audits) and not any(probe_set.failed.values())
    flags = {
        "judge": None,
        **{name: options.get(name) for name in ("fallback", "rubric", "scale", "pass_mark")},
        "generator": generator,
        "verifier": verifier,
        "probes": probes,
        "labelled": labelled,
        "family": family,
        "category": job.categories,
        "map": [f"{name}={at}" for name, at in mapping.items()],
        "sample": len(drawn.questions) if sample or per_category else None,
        "every_question": every_question or None,
        "seed": None if job.seed == SEED else job.seed,
        **{name: limit for name, limit in limits if limit != getattr(Limits(), name)},
        **{name: options.get(name) for name in _CALLS_TO_REPEAT},
    }
    invocation = Invocation(key, flags)
    advice = step_after_pairs(summary.audits, invocation) if pairwise else next_step(summary.audits, limits, invocation)
    return job.finish(
        summary,
        [trial.row(judge) for judge, own in trials.items() for trial in own],
        probe_report(origins.subject, summary, trials, probe_set, advice),
        files={SAVED_PROBES: json_lines(to_save.rows())},
        complete=complete,
        held=not gate or verdicts == {"pass"} or ("fail" not in verdicts and not complete),
    )


def _judges_for_criteria(job: Job, probes: ProbeSet, generator: str | None, *, panel: bool) -> list[Judge]:
    """Choose the judges anew, since questions that have only criteria have a default rubric of their own."""
    if generator:
        raise InputError("--generator writes from a gold, and some questions have only criteria. Leave it out.")
    use_facts_by_default(job.options, probes.all_questions())
    return choose_judges(job, panel=panel)


def _cases_of(judge: Judge, probes: Sequence[Named]) -> list[Case]:
    return [case for _, probe in probes for case in cases_asked(judge, case_of(probe), True)]


def _check_choices(
    job: Job, options: AuditOptions, per_category: int | None, *, every_question: bool, stop_early: bool
) -> None:
    brought = [*several(options.get("probes")), *several(options.get("labelled"))]
    if RECORDED in several(options.get("judge")) and not brought:
        raise InputError("`recorded` cannot judge new answers. Give probes that have verdicts with --probes FILE.")
    if every_question and (options.get("sample") is not None or per_category is not None):
        raise InputError("--every-question draws no sample. Leave out --sample and --per-category.")
    if stop_early and job.models.settings.batch:
        raise InputError("--stop-early needs each reply before it chooses the next probes. Leave out --batch.")


def _check_pairwise(pairwise: bool, options: AuditOptions) -> None:
    if pairwise and not several(options.get("judge")):
        raise InputError("--pairwise needs a judge of pairs. Name a model or a function with --judge.")
    if pairwise and several(options.get("labelled")):
        raise InputError("--labelled takes single answers. Give labelled pairs to `judgeaudit pairwise`.")


def _check_generator(generator: str | None, verifier: str | None, *, has_key: bool, has_probes: bool) -> None:
    if generator and has_probes:
        raise InputError("--probes brings probes and --generator writes them. Give one of the two.")
    if generator and not has_key:
        raise InputError("Name a key for --generator to write from, as in `judgeaudit probe sample`.")
    if verifier and not generator:
        raise InputError("--verifier checks what a --generator writes. Give that too.")


def _add_caveats(job: Job, probe_set: ProbeSet, judges: Sequence[JudgeId]) -> None:
    if job.setup["stop_early"] and job.models.dry_run:
        job.warnings.append("This is the most that --stop-early can spend: a judge that fails is stopped sooner.")
    makers = Counter(probe.made_by == MADE_BY for probe in probe_set.probes if probe.expect == "reject")
    if probe_set.verifier and makers[True]:
        job.notes.append(
            f"Rules made {makers[True]:,} of {makers.total():,} wrong probes, where the generator gave none."
        )
    elif makers[True] and not any(question.has_criteria_alone for question in probe_set.questions):
        job.notes.append("Rule-made probes are the easier test: --generator MODEL writes harder ones.")
    if any(map(probe_set.was_verified_by, judges)):
        job.warnings.append(
            f"The verifier, {probe_set.verifier}, is also an audited judge. It discards the probes that it would "
            "misjudge, so its rates are too low, and each discard counts against a pass. Name another with --verifier."
        )
