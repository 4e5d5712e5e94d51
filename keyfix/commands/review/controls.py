"""Records whose answer is known: half plainly sound, half with a gold that the probe rules made wrong."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import dropwhile
from statistics import median

from judgeaudit.commands.probe import is_like_the_gold, rule_probes
from judgeaudit.crowd import Evidence
from judgeaudit.formats import with_sources
from judgeaudit.judges.local import mark_fact
from judgeaudit.records import Key, Question, Source
from judgeaudit.text import same_answer, split_facts, stems, words
from keyfix.commands.review.plan import Pick, Plan, in_sampling_order
from keyfix.commands.screen import Screened

_FEWEST = 20
_ONE_IN = 10
_TRIED = 30  # This many questions are tried for each control, since few golds are plain and have a wrong twin.
_LINKS = frozenset({"it", "for", "is", "are", "was", "were", "has", "have", "had"})
_QUOTE = '"'


def controls_wanted(plan: Plan, picks: Sequence[Pick] = ()) -> int:
    """By default, want one for every ten real questions, and enough to expose somebody who always votes one way."""
    if plan.controls_wanted is not None:
        return plan.controls_wanted
    real = len(picks) + sum(not item.control for item in plan.live)
    return max(_FEWEST, 2 * round(real / _ONE_IN / 2)) if real else 0


def make_controls(plan: Plan, key: Key, screened: Sequence[Screened], picks: Sequence[Pick]) -> list[Pick]:
    """Make the controls that the plan lacks once it has these picks, or as many as the unsent questions allow."""
    wanted, had = controls_wanted(plan, picks), plan.having("control")
    taken = {pick.question_id for pick in (*picks, *plan.items)}
    planted = sum(item.planted is not None for item in had)
    missing = wanted - len(had)
    if missing <= 0:
        return []
    to_plant = min(missing, max(0, (wanted + 1) // 2 - planted))
    candidates = _candidates(key, screened, taken, plan.seed)[: _TRIED * max(missing, _FEWEST)]
    plain, wrong = _try(key, candidates, plan)
    # Both kinds come from the questions that the rules can alter, so that the sort of question gives nothing away.
    hosts = sorted((question.id for question in candidates if question.id in plain), key=lambda id_: id_ not in wrong)
    hosts = hosts[:missing]
    to_plant = min(to_plant, -(-to_plant * len(hosts) // missing))
    altered = [id_ for id_ in hosts if id_ in wrong][:to_plant]
    return [Pick(question_id=id_, role="control", planted=wrong[id_] if id_ in altered else None) for id_ in hosts]


def _candidates(key: Key, screened: Sequence[Screened], taken: Collection[str], seed: int) -> list[Question]:
    """List the least suspect questions, from the far end of the sampling order, which a larger sample reaches last."""
    undisputed = [case for case in screened if case.status != "disputed"]
    middle = median(case.score for case in undisputed) if undisputed else 0
    doubted = {case.id: bool(case.reasons) for case in undisputed if case.score <= middle or not case.reasons}
    asked = Counter(map(_asked, key.questions))
    usable = {
        question.id: question
        for question in key.questions
        if question.id in doubted and question.id not in taken and asked[_asked(question)] == 1
        if not question.unanswerable and question.gold.strip()
    }
    order = reversed(in_sampling_order(list(usable), seed))
    return [usable[id_] for id_ in sorted(order, key=lambda id_: (doubted[id_], _is_intricate(usable[id_])))]


def _is_intricate(question: Question) -> bool:
    """A gold that is gathered from several passages is the sort that a careful reviewer may fairly find incomplete."""
    return len(question.golds) > 1 or len(question.evidence) > 1


def _try(key: Key, candidates: Sequence[Question], plan: Plan) -> tuple[set[str], dict[str, str]]:
    """Find the golds that are plain to see in their evidence, and a wrong gold for each where the rules have one."""
    cited: dict[str, str] = {}
    asked_for = plan.controls_wanted is not None  # With no source, only the user knows if reviewers can tell.

    def plain_batches() -> Iterable[tuple[Source, list[Question]]]:
        for source, questions in with_sources(key, candidates):
            evidence = Evidence(source)
            for question in questions:
                text = evidence.cited_text(question)
                if _says(text, question.golds[0], question) if source.passages else asked_for:
                    cited[question.id] = text
            yield source, [question for question in questions if question.id in cited]

    probes = rule_probes(plain_batches(), key.questions, plan.seed)
    planted = {probe.question: as_gold(probe.answer, probe.question) for probe in probes if probe.family == "specific"}
    return set(cited), {
        question.id: wrong
        for question, wrong in planted.items()
        if is_like_the_gold(wrong, question)  # Nonsense would be caught without reading.
        and not any(same_answer(wrong, gold, question.text) for gold in question.golds)
        and not _echoes_question(wrong, question)
        and not _says(cited[question.id], wrong, question)
    }


def _says(text: str, answer: str, question: Question) -> bool:
    facts = split_facts(question.text, answer)
    return bool(text) and all(mark_fact(fact, text, question.text) == "supported" for fact in facts)


def _asked(question: Question) -> tuple[str | None, ...]:
    return (question.group, *words(question.text))


def as_gold(answer: str, question: Question) -> str:
    """Make a probe's answer read like the real gold: no echo of the question, and the same capital and punctuation."""
    gold = question.golds[0].strip()
    tokens = _without_echo(answer.split(), gold.split(), question.text)
    text = " ".join(_without_echo(tokens[::-1], gold.split()[::-1], question.text)[::-1]).rstrip(".,")
    if gold[0].isupper():
        text = text[:1].upper() + text[1:]
    elif gold.islower() and text[1:].islower():
        text = text.lower()
    if gold[0] == gold[-1] == _QUOTE and _QUOTE not in text:
        text = f"{_QUOTE}{text}{_QUOTE}"
    return text + "." * gold.endswith(".")


def _echoes_question(planted: str, question: Question) -> bool:
    """Tell whether a planted gold repeats the question as the real gold does not, which would give it away."""
    return len(set(stems(planted)).intersection(stems(question.text)).difference(stems(question.gold))) > 1


def _without_echo(tokens: Sequence[str], gold: Sequence[str], question: str) -> Sequence[str]:
    """Drop the leading words that the question gave, unless the gold opens in the same way."""
    echoed = {*words(question), *stems(question), *_LINKS}
    if words(tokens[0]) == words(gold[0]):
        return tokens
    rest = list(dropwhile(lambda token: bool(words(token)) and echoed.issuperset(stems(token) or words(token)), tokens))
    return rest or tokens
