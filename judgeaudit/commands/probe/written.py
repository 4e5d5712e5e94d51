"""--generator: an audit's probes, with those that a model wrote in place of the rules'."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from judgeaudit.commands.probe.draw import draw
from judgeaudit.commands.probe.families import Family, load_families
from judgeaudit.commands.probe.generator import generate_probes
from judgeaudit.commands.probe.probe_set import ProbeSet
from judgeaudit.formats import with_sources
from judgeaudit.llm import Models
from judgeaudit.records import Key, Question


async def with_written(
    drawn: ProbeSet, key: Key, questions: Sequence[Question], generator: str, verifier: str, models: Models, seed: int
) -> ProbeSet:
    """`questions` are those from which `drawn` is a sample."""
    families = [family for name, family in load_families().items() if family.instructions and name in drawn.in_key]
    orders: defaultdict[tuple[Question, ...], list[Family]] = defaultdict(list)  # each reads the key's sources once
    for family in families:
        asked = drawn.questions
        if family.share and family.name in drawn.made_here:
            asked = draw([question for question in asked if family.applies_to(question)], family.share, None, seed)
        orders[tuple(asked)].append(family)
    in_key = {family.name: sum(map(family.applies_to, questions)) for family in families}
    made = replace(drawn, probes=[probe for probe in drawn.probes if probe.family not in in_key])
    for asked, alike in orders.items():
        written = await generate_probes(with_sources(key, asked), alike, generator, verifier, models)
        made = replace(
            made,
            probes=[*written.probes, *made.probes],
            discarded={**made.discarded, **written.discarded},
            declined={**made.declined, **written.declined},
            failed={**made.failed, **written.failed},
        )
    fitting = {name: size - made.declined.get(name, 0) for name, size in in_key.items()}
    return replace(made, in_key={**made.in_key, **fitting})
