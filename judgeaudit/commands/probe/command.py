"""The `probe` command."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from judgeaudit.commands.probe.gate import Breach, Limits
from judgeaudit.commands.probe.generator import with_written
from judgeaudit.commands.probe.next_steps import Invocation, next_step
from judgeaudit.commands.probe.options import AuditOptions, limits_in
from judgeaudit.commands.probe.origins import SAVED_PROBES, gather_probes, read_origins
from judgeaudit.commands.probe.probe_set import ProbeSet
from judgeaudit.commands.probe.report import probe_report
from judgeaudit.commands.probe.rules import MADE_BY
from judgeaudit.commands.probe.stopping import put_until_failed
from judgeaudit.commands.probe.summary import summarise_audits
from judgeaudit.commands.probe.trials import Trial, probes_for, put_probes
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, choose_categories
from judgeaudit.formats.files import json_lines
from judgeaudit.judges import EMBEDDED, RECORDED, JudgeId
from judgeaudit.runs.job import Job
from judgeaudit.runs.judges import SIDE_BY_SIDE, choose_judges, ready_to_judge
from judgeaudit.runs.options import several
from judgeaudit.runs.run import Run
from judgeaudit.signatures import with_options
from judgeaudit.stats import SEED

_CALLS_TO_REPEAT = ("cache", "price", "max_cost", "max_tokens", "reasoning_effort", "concurrency")


@with_options(
    without=["allow_partial"],
    first=["judge", "rubric", "sample", "stop_early", "gate", "out"],
    helps={"judge": SIDE_BY_SIDE},
)
def probe(
    key: Data | None = None,
    *,
    panel: bool = False,
    generator: str | None = None,
    verifier: str | None = None,
    per_category: int | None = None,
    stop_early: bool = False,
    **options: Unpack[AuditOptions],
) -> Run:
    """Audit judges and rubrics with answers whose truth is known. With no judge, audit every embedded one.

    Args:
        key: The benchmark's questions and golds, or `sample`. With --probes or --labelled it may be left out.
        panel: Audit the judges as one panel, and not side by side.
        generator (M): A model that writes the probes, in place of the rules.
        verifier (M): A model that confirms each written probe. By default, the generator.
        per_category (N): Probe this many questions of each category.
        stop_early: Stop asking a judge once it is shown to fail.

    Returns:
        A `Run`. Its summary has `audits`, one a judge, each with a `verdict` and a `basis`. Its cases are the probes.

    Example:
        judgeaudit.probe("sample", judge="contains", stop_early=True).summary["audits"][0]["verdict"]
    """
    if not several(options.get("judge")) and options.get("fallback") is None:
        options["judge"] = EMBEDDED
    job = Job("probe", options)
    probes, labelled, family = options.get("probes"), options.get("labelled"), options.get("family")
    sample, gate = options.get("sample"), options.get("gate")
    limits, mapping = limits_in(options), job.mapping
    _check_generator(generator, verifier, has_key=key is not None, has_probes=bool(several(probes)))
    if RECORDED in several(options.get("judge")) and not several(probes) and not several(labelled):
        raise InputError("`recorded` cannot judge new answers. Give probes that have verdicts with --probes FILE.")
    if stop_early and job.models.settings.batch:
        raise InputError("--stop-early needs each reply before it chooses the next probes. Leave out --batch.")
    judges = choose_judges(job, panel=panel)
    origins = read_origins(job, key, several(probes), several(labelled), mapping, judges)
    whole = gather_probes(job, origins, job.categories, several(family), job.seed)
    drawn = whole.sampled(sample, per_category, job.seed)
    trials: dict[JudgeId, list[Trial]] = {}
    breaches: dict[JudgeId, list[Breach]] = {}

    async def audit() -> ProbeSet:
        made = drawn
        if generator and origins.key:
            questions = choose_categories(origins.key.questions, job.categories)
            made = await with_written(
                drawn, origins.key, questions, generator, verifier or generator, job.models, job.seed
            )
        asked = ready_to_judge(job, [(probe.question, probe) for probe in made.probes], judges)
        if options.get("facts") is not None:
            made = replace(made, probes=[probe.model_copy(update={"question": question}) for question, probe in asked])
        for one in judges:
            own = probes_for(one, made)
            if stop_early:
                trials[one.id], breaches[one.id] = await put_until_failed(
                    one, own, job.models, job.runs, limits, job.seed
                )
            else:
                trials[one.id], breaches[one.id] = await put_probes(one, own, job.models, job.runs), []
        return made

    probe_set = job.wait(audit)
    job.setup |= {"sample": sample, "per_category": per_category, "stop_early": stop_early}
    job.setup |= {"families": list(several(family)), "generator": generator, "verifier": verifier or generator}
    job.warnings += _caveats(probe_set, list(trials), verifier or generator)
    if stop_early and job.models.dry_run:
        job.warnings.append("This is the most that --stop-early can spend: a judge that fails is stopped sooner.")
    summary = summarise_audits(probe_set, trials, breaches, limits, job.seed)
    verdicts = {audit.verdict for audit in summary.audits}
    complete = not any(audit.unscored for audit in summary.audits) and not any(probe_set.failed.values())
    flags = {
        "judge": None,
        **{name: options.get(name) for name in ("rubric", "scale", "pass_mark")},
        "generator": generator,
        "verifier": verifier,
        "probes": probes,
        "labelled": labelled,
        "family": family,
        "category": job.categories,
        "map": [f"{name}={at}" for name, at in mapping.items()],
        "sample": len(drawn.questions) if sample or per_category else None,
        "seed": None if job.seed == SEED else job.seed,
        **{name: limit for name, limit in limits if limit != getattr(Limits(), name)},
        **{name: options.get(name) for name in _CALLS_TO_REPEAT},
    }
    advice = next_step(summary.audits, Invocation(key, flags))
    return job.finish(
        summary,
        [trial.row(judge) for judge, own in trials.items() for trial in own],
        probe_report(origins.subject, summary, trials, probe_set, advice),
        files={SAVED_PROBES: json_lines(probe_set.rows())},
        complete=complete,
        held=not gate or verdicts == {"pass"} or ("fail" not in verdicts and not complete),
    )


def _check_generator(generator: str | None, verifier: str | None, *, has_key: bool, has_probes: bool) -> None:
    if generator and has_probes:
        raise InputError("--probes brings probes and --generator writes them. Give one of the two.")
    if generator and not has_key:
        raise InputError("Name a key for --generator to write from, as in `judgeaudit probe sample`.")
    if verifier and not generator:
        raise InputError("--verifier checks what a --generator writes. Give that too.")


def _caveats(probe_set: ProbeSet, judges: Sequence[JudgeId], verifier: str | None) -> list[str]:
    caveats = []
    if any(probe.made_by == MADE_BY and probe.expect == "reject" for probe in probe_set.probes):
        caveats.append("Rule-made probes are the easier test: --generator MODEL writes harder ones.")
    if verifier and verifier.casefold() in (judge.judge.casefold() for judge in judges):
        caveats.append(
            f"The verifier, {verifier}, is also an audited judge. It discards the wrong answers that it would "
            "accept, which hides its own false positives: name another model with --verifier."
        )
    return caveats
