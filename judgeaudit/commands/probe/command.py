"""The `probe` command."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from judgeaudit.commands.probe.draw import draw
from judgeaudit.commands.probe.families import load_families
from judgeaudit.commands.probe.gate import Limits
from judgeaudit.commands.probe.generator import generate_probes
from judgeaudit.commands.probe.probe_set import ProbeSet, brought_probes
from judgeaudit.commands.probe.report import probe_report
from judgeaudit.commands.probe.rules import control_probes, rule_probes
from judgeaudit.commands.probe.summary import Trials, put_probes, summarise_audits
from judgeaudit.errors import InputError
from judgeaudit.formats import choose_categories, join_rows, parse_mapping, with_sources
from judgeaudit.formats.files import head
from judgeaudit.formats.keyless import ids_name_rows, questions_from
from judgeaudit.formats.run_folders import SUMMARY, json_lines
from judgeaudit.judges import EMBEDDED, RECORDED
from judgeaudit.llm import CallOptions
from judgeaudit.records import Key, Results
from judgeaudit.runs.job import Job, Name, Run, several
from judgeaudit.runs.judges import Rule, choose_judges, ready_to_judge, require_material
from judgeaudit.stats import SEED

SAVED_PROBES = "probes.jsonl"


def probe(
    key: Name | None = None,
    *,
    judge: str | Sequence[str] | None = None,
    rubric: Name | Sequence[Name] | None = None,
    panel: bool = False,
    rule: Rule = "unanimous",
    runs: int = 1,
    facts: Name | None = None,
    generator: str | None = None,
    verifier: str | None = None,
    probes: Name | Sequence[Name] | None = None,
    sample: int | None = None,
    per_category: int | None = None,
    category: str | Sequence[str] | None = None,
    map: Mapping[str, str] | Sequence[str] | None = None,
    max_fpr: float = 0.05,
    max_fnr: float = 0.10,
    gate: bool = False,
    seed: int = SEED,
    out: Name | None = None,
    **calls: Unpack[CallOptions],
) -> Run:
    """Audit judges and rubrics with answers known to be wrong. With no judge, audit every embedded one."""
    job = Job("probe", out, seed, **calls)
    limits = Limits(max_fpr=max_fpr, max_fnr=max_fnr)
    files, mapping = [_probes_file(name) for name in several(probes)], parse_mapping(map)
    _check_origin(files, several(judge), generator, verifier)
    judges = choose_judges(job, several(judge) or EMBEDDED, rubric, panel=panel, rule=rule)

    # The mapping is for the user's own file: the probes where they are that, or else the key.
    maps_probes = not all(_is_saved(file) for file in files)
    benchmark = None if key is None else job.key(key, {} if maps_probes else mapping)
    if files:
        read = [job.results(file, {} if _is_saved(file) and (maps_probes or key) else mapping) for file in files]
        require_material(read, judges, blank_is_fair=True)
        whole = _brought(job, read, benchmark, several(category), seed)
    elif benchmark:
        whole = _make_probes(benchmark, several(category), seed, wrong_by_rule=generator is None)
    else:
        raise InputError("Name a key, as in `judgeaudit probe sample`, or ready-made probes with --probes FILE.")
    if not whole.probes:
        raise InputError("No probe can be made, since these questions have no golds. Check the key and --map gold.")
    drawn = whole.of_questions(draw(whole.questions, sample, per_category, seed))

    async def audit() -> tuple[ProbeSet, Trials]:
        made = drawn
        if generator and benchmark:
            made = await _add_generated(job, benchmark, drawn, generator, verifier or generator)
        asked = ready_to_judge(job, [(probe.question, probe) for probe in made.probes], judges, facts)
        made = replace(made, probes=[probe.model_copy(update={"question": question}) for question, probe in asked])
        return made, {judge.id: await put_probes(judge, made, job.models, runs) for judge in judges}

    probe_set, trials = job.wait(audit)
    job.setup |= {"runs": runs, "sample": sample, "per_category": per_category, "generator": generator}
    job.setup["verifier"] = verifier or generator
    job.warnings += _caveats(probe_set, several(judge), verifier or generator)
    summary = summarise_audits(probe_set, trials, limits, seed)
    verdicts = {audit.verdict for audit in summary.audits}
    complete = not any(audit.unscored for audit in summary.audits) and not any(probe_set.failed.values())
    return job.finish(
        summary,
        [trial.row(judge) for judge, own in trials.items() for trial in own],
        probe_report(benchmark.name if benchmark else ", ".join(Path(file).stem for file in files), summary, trials),
        files={SAVED_PROBES: json_lines(probe_set.rows())},
        complete=complete,
        held=not gate or verdicts == {"pass"} or ("fail" not in verdicts and not complete),
    )


def _probes_file(name: Name) -> Name:
    """The folder of an earlier audit stands for its probes."""
    folder = Path(name).expanduser()
    return folder / SAVED_PROBES if (folder / SUMMARY).is_file() and (folder / SAVED_PROBES).is_file() else name


def _is_saved(name: Name) -> bool:
    """Whether an audit wrote this file, whatever it has been named since."""
    path = Path(name).expanduser()
    return path.is_file() and head(path).startswith(b'{"format": ')


def _check_origin(files: Sequence[Name], judges: Sequence[str], generator: str | None, verifier: str | None) -> None:
    if files and generator:
        raise InputError("--probes brings probes and --generator writes them. Give one of the two.")
    if verifier and not generator:
        raise InputError("--verifier checks what a --generator writes. Give that too.")
    if RECORDED in judges and not files:
        raise InputError("`recorded` cannot judge new answers. Give probes that have verdicts with --probes FILE.")


def _make_probes(key: Key, categories: Sequence[str], seed: int, wrong_by_rule: bool) -> ProbeSet:
    """Rules run over the whole key, so that the gate knows how many probes each family could have."""
    questions = choose_categories(key.questions, categories)
    if wrong_by_rule:
        probes = rule_probes(with_sources(key, questions), key.questions, seed)
    else:
        probes = control_probes(questions, seed)
    made = Counter(probe.family for probe in probes)
    in_key = {
        name: made[name] if wrong_by_rule or family.expect == "accept" else sum(map(family.applies_to, questions))
        for name, family in load_families().items()
    }
    return ProbeSet(questions, probes, in_key)


def _brought(job: Job, read: Sequence[Results], key: Key | None, categories: Sequence[str], seed: int) -> ProbeSet:
    if key:
        pairs = [pair for results in read for pair in join_rows(results, key)]
    else:  # together, since one id may mean different questions in two files
        answers = [answer for results in read for answer in results.answers]
        if ids_name_rows(answers):
            job.warnings.append("The ids name probes, not questions. Probes of one question and gold count once.")
            answers = [answer.model_copy(update={"id": None}) for answer in answers]
        pairs = list(zip(questions_from(answers, many_rows=True), answers, strict=True))
    stems = [results.name for results in read for _ in results.answers]
    rows = [(stem, *pair) for stem, pair in zip(stems, pairs, strict=True)]
    chosen = choose_categories(key.questions if key else [question for _, question, _ in rows], categories)
    ids = {question.id for question in chosen}
    return brought_probes([row for row in rows if row[1].id in ids], chosen if key else None, seed)


async def _add_generated(job: Job, key: Key, controls: ProbeSet, generator: str, verifier: str) -> ProbeSet:
    families = [family for family in load_families().values() if family.expect == "reject"]
    written = await generate_probes(with_sources(key, controls.questions), families, generator, verifier, job.models)
    probes = [*written.probes, *controls.probes]
    in_key = {name: size - written.declined.get(name, 0) for name, size in controls.in_key.items()}
    return ProbeSet(controls.questions, probes, in_key, written.discarded, written.declined, written.failed)


def _caveats(probe_set: ProbeSet, judges: Sequence[str], verifier: str | None) -> list[str]:
    makers = sorted({probe.made_by for probe in probe_set.probes if probe.expect == "reject"})
    caveats = [f"The wrong answers were made by {' and '.join(makers)}."] if makers else []
    if "rules" in makers:
        caveats[0] += " Rule-made probes are the easier test: --generator MODEL writes harder ones."
    if verifier and verifier.casefold() in map(str.casefold, judges):
        caveats.append(
            f"The verifier, {verifier}, is also an audited judge. It discards the wrong answers that it would "
            "accept, which hides its own false positives: name another model with --verifier."
        )
    return caveats
