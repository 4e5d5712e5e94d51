"""The figures of a screen."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from statistics import median

from judgeaudit import sample
from judgeaudit.records import Key, Record
from judgeaudit.stats import Rate, cohens_kappa, fleiss_kappa, rate, wilson
from keyfix.commands.screen.ranking import THRESHOLD, Examination, Screened

KEY_COPY = "key.jsonl"  # A key that was given in memory is saved under this name in the screen's folder.


class KeyFile(Record):
    """What a later command needs in order to read the same key again."""

    path: str
    sha256: str
    mapping: dict[str, str]


class StatusCounts(Record):
    questions: int
    disputed: int
    cleared: int
    unchecked: int
    disputed_rate: Rate
    margin: float  # half the widest 95% interval of a score on this many questions


class SourceSizes(Record):
    """How many sources the key has, and their sizes in estimated tokens."""

    count: int
    smallest: int
    median: int
    largest: int
    total: int


class Member(Record):
    name: str
    objects: Rate  # of the votes that count
    void: int
    failed: int


class MemberPair(Record):
    a: str
    b: str
    kappa: float | None
    n: int


class CouncilFigures(Record):
    """How often the members object, and how far they agree on that where their votes count."""

    questions: int
    members: list[Member]
    unanimous: Rate
    fleiss_kappa: float | None
    pairs: list[MemberPair]


class ScreenSummary(StatusCounts):
    key: KeyFile
    threshold: float
    systems: list[str]
    found_by_systems: int
    reported: int  # questions
    categories: dict[str, StatusCounts]
    error_types: dict[str, int]  # of the disputed, each by its likeliest type
    signals: dict[str, int]  # the questions that each disputes by itself
    sources: SourceSizes | None
    council: CouncilFigures | None


def summarise_screen(key: Key, cases: Sequence[Screened], examined: Examination, systems: list[str]) -> ScreenSummary:
    is_sample = key.path.resolve() == sample.locate(sample.NAME).resolve()
    disputed = [case for case in cases if case.status == "disputed"]
    return ScreenSummary(
        **dict(_tally(cases)),
        key=KeyFile(
            path=sample.NAME if is_sample else KEY_COPY if key.content else str(key.path.resolve()),
            sha256=key.sha256,
            mapping=key.mapping,
        ),
        threshold=THRESHOLD,
        systems=systems,
        found_by_systems=sum(case.found_by == "systems" for case in disputed),
        reported=sum(bool(case.reports) for case in cases),
        categories={
            name: _tally([case for case in cases if case.category == name])
            for name in sorted({case.category for case in cases})
        },
        error_types=dict(Counter(map(likeliest_type, disputed)).most_common()),
        signals=examined.disputed_by_signal(),
        sources=_sizes(examined.source_tokens),
        council=_council([case for case in cases if case.council]),
    )


def likeliest_type(case: Screened) -> str:
    """Name the type of error that the council gives most often, or else that of the strongest signal."""
    if voted := Counter(vote.error_type for vote in case.council if vote.objects and vote.error_type):
        return min(voted, key=lambda kind: (-voted[kind], kind))
    changes_scores = case.score > THRESHOLD
    kinds = [signal.error_type for signal in case.signals if signal.error_type]
    return next((kind for kind in kinds if (kind != "citation") == changes_scores), "unknown")


def _tally(cases: Sequence[Screened]) -> StatusCounts:
    statuses = Counter(case.status for case in cases)
    return StatusCounts(
        questions=len(cases),
        disputed=statuses["disputed"],
        cleared=statuses["cleared"],
        unchecked=statuses["unchecked"],
        disputed_rate=rate([case.status == "disputed" for case in cases], [case.group for case in cases]),
        margin=wilson(0.5, len(cases))[1] - 0.5,
    )


def _sizes(tokens: Sequence[int]) -> SourceSizes | None:
    if not tokens:
        return None
    return SourceSizes(
        count=len(tokens), smallest=min(tokens), median=round(median(tokens)), largest=max(tokens), total=sum(tokens)
    )


def _council(heard: Sequence[Screened]) -> CouncilFigures | None:
    if not heard:
        return None
    columns = {votes[0].member: votes for votes in zip(*(case.council for case in heard), strict=True)}
    whole = [[vote.objects for vote in case.council] for case in heard if all(vote.counts for vote in case.council)]
    pairs = []
    for a, b in combinations(columns, 2):
        both = [(x.objects, y.objects) for x, y in zip(columns[a], columns[b], strict=True) if x.counts and y.counts]
        kappa = cohens_kappa([x for x, _ in both], [y for _, y in both])
        pairs.append(MemberPair(a=a, b=b, kappa=kappa, n=len(both)))
    members = [
        Member(
            name=name,
            objects=rate([vote.objects for vote in votes if vote.counts]),
            void=sum(vote.void for vote in votes),
            failed=sum(vote.failed for vote in votes),
        )
        for name, votes in columns.items()
    ]
    return CouncilFigures(
        questions=len(heard),
        members=members,
        unanimous=rate([len(set(votes)) == 1 for votes in whole]),
        fleiss_kappa=fleiss_kappa(whole),
        pairs=pairs,
    )
