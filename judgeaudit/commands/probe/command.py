"""The `probe` command."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Unpack

from judgeaudit.commands.probe.gate import Breach, Limits
from judgeaudit.commands.probe.next_steps import Invocation, next_step
from judgeaudit.commands.probe.origins import SAVED_PROBES, gather_probes, read_origins
from judgeaudit.commands.probe.probe_set import ProbeSet
from judgeaudit.commands.probe.report import probe_report
from judgeaudit.commands.probe.rules import MADE_BY
from judgeaudit.commands.probe.stopping import put_until_failed
from judgeaudit.commands.probe.summary import summarise_audits
from judgeaudit.commands.probe.trials import Trial, probes_for, put_probes
from judgeaudit.commands.probe.written import with_written
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, choose_categories, parse_mapping
from judgeaudit.formats.run_folders import json_lines
from judgeaudit.judges import EMBEDDED, RECORDED, JudgeId
from judgeaudit.llm import CallOptions
from judgeaudit.runs.job import Job, Name, several
from judgeaudit.runs.judges import Judges, Rule, choose_judges, ready_to_judge
from judgeaudit.runs.run import Run
from judgeaudit.stats import SEED

_CALLS_TO_REPEAT = ("cache", "price", "max_cost", "max_tokens", "reasoning_effort", "concurrency")


def probe(
    key: Data | None = None,
    *,
    judge: Judges | None = None,
    rubric: Name | Sequence[Name] | None = None,
    scale: str | None = None,
    pass_mark: float | None = None,
    panel: bool = False,
    rule: Rule = "unanimous",
    runs: int = 1,
    facts: Data | None = None,
    generator: str | None = None,
    verifier: str | None = None,
    probes: Data | Sequence[Data] | None = None,
    labelled: Data | Sequence[Data] | None = None,
    family: str | Sequence[str] | None = None,
    sample: int | None = None,
    per_category: int | None = None,
    stop_early: bool = False,
    category: str | Sequence[str] | None = None,
    map: Mapping[str, str] | Sequence[str] | None = None,
    max_fpr: float = 0.05,
    max_fnr: float = 0.10,
    gate: bool = False,
    seed: int = SEED,
    out: Name | None = None,
    **calls: Unpack[CallOptions],
) -> Run:
    """Audit judges and rubrics with answers whose truth is known. With no judge, audit every embedded one.

    Args:
        key: The benchmark's questions and golds, or "sample". With `probes` or `labelled` it may be left out.
        judge: A judge's name, a function or a `Judge`. Several are audited side by side.
        rubric: For a model judge, a built-in rubric's name or the file that holds a prompt. Each is audited.
        scale: How to read a judge's marks, as in "1-5" or "A=correct,B=wrong".
        pass_mark: The lowest mark that is correct, on a scale of numbers.
        panel: Audit the judges as one panel.
        rule: What it takes for a panel to agree, "unanimous" or "majority".
        runs: How many times each probe is put to the judge.
        facts: An edited copy of a graded run's facts.jsonl.
        generator: A model that writes the probes, in place of the rules.
        verifier: A model that confirms each written probe. By default, the generator.
        probes: Ready-made probes, or an earlier audit, in place of the rules'.
        labelled: Real answers with people's labels, or the folder of `label pull`. They add two families.
        family: Probe only these families, each on every question.
        sample: Probe this many questions, in the categories' proportions.
        per_category: Probe this many questions of each category.
        stop_early: Stop asking a judge once it is shown to fail.
        category: Probe only these categories.
        map: Where each field is in your file, as in {"gold": "truth"}.
        max_fpr: The largest share of a wrong family that a judge may accept.
        max_fnr: The largest share of a control that a judge may reject.
        gate: Make the run's status 1 unless every judge passes.
        seed: Seeds every random draw.
        out: The folder to write. By default, a new one under runs/.
        **calls: How models are called, as in `grade`.

    Returns:
        A `Run`. Its summary has `audits`, one a judge, each with a `verdict` and a `basis`. Its cases are the probes.

    Example:
        judgeaudit.probe("sample", judge="contains", stop_early=True).summary["audits"][0]["verdict"]
    """
    job = Job("probe", out, seed, scale=scale, pass_mark=pass_mark, **calls)
    limits, mapping = Limits(max_fpr=max_fpr, max_fnr=max_fnr), parse_mapping(map)
    _check_generator(generator, verifier, has_key=key is not None, has_probes=bool(several(probes)))
    if RECORDED in several(judge) and not several(probes) and not several(labelled):
        raise InputError("`recorded` cannot judge new answers. Give probes that have verdicts with --probes FILE.")
    if stop_early and job.models.settings.batch:
        raise InputError("--stop-early needs each reply before it chooses the next probes. Leave out --batch.")
    judges = choose_judges(job, several(judge) or EMBEDDED, rubric, panel=panel, rule=rule)
    origins = read_origins(job, key, several(probes), several(labelled), mapping, judges)
    whole = gather_probes(job, origins, several(category), several(family), seed, generating=generator is not None)
    drawn = whole.sampled(sample, per_category, seed)
    trials: dict[JudgeId, list[Trial]] = {}
    breaches: dict[JudgeId, list[Breach]] = {}

    async def audit() -> ProbeSet:
        made = drawn
        if generator and origins.key:
            questions = choose_categories(origins.key.questions, several(category))
            made = await with_written(drawn, origins.key, questions, generator, verifier or generator, job.models, seed)
        asked = ready_to_judge(job, [(probe.question, probe) for probe in made.probes], judges, facts)
        if facts is not None:
            made = replace(made, probes=[probe.model_copy(update={"question": question}) for question, probe in asked])
        for one in judges:
            own = probes_for(one, made)
            if stop_early:
                trials[one.id], breaches[one.id] = await put_until_failed(one, own, job.models, runs, limits, seed)
            else:
                trials[one.id], breaches[one.id] = await put_probes(one, own, job.models, runs), []
        return made

    probe_set = job.wait(audit)
    job.setup |= {"runs": runs, "sample": sample, "per_category": per_category, "stop_early": stop_early}
    job.setup |= {"families": list(several(family)), "generator": generator, "verifier": verifier or generator}
    job.warnings += _caveats(probe_set, list(trials), verifier or generator)
    if stop_early and job.models.dry_run:
        job.warnings.append("This is the most that --stop-early can spend: a judge that fails is stopped sooner.")
    summary = summarise_audits(probe_set, trials, breaches, limits, seed)
    verdicts = {audit.verdict for audit in summary.audits}
    complete = not any(audit.unscored for audit in summary.audits) and not any(probe_set.failed.values())
    flags = {
        "judge": None,
        "rubric": rubric,
        "scale": scale,
        "pass_mark": pass_mark,
        "generator": generator,
        "verifier": verifier,
        "probes": probes,
        "labelled": labelled,
        "family": family,
        "category": category,
        "map": [f"{name}={at}" for name, at in mapping.items()],
        "sample": len(drawn.questions) if sample or per_category else None,
        "seed": None if seed == SEED else seed,
        **{name: limit for name, limit in limits if limit != getattr(Limits(), name)},
        **{name: calls.get(name) for name in _CALLS_TO_REPEAT},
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
