"""Which links between two things have a direction."""

from collections.abc import Sequence

from judgeaudit.text.english import word_set
from judgeaudit.text.terms import term, terms

_TOGETHER = word_set("and or with same next both together")
_MUTUAL = frozenset(
    terms("""
    marry meet date border equal resemble match next close near similar related opposite adjacent friend sibling
    brother sister cousin partner spouse neighbour colleague play tie draw divorce call name known
    """)
)


def is_mutual(link: Sequence[str]) -> bool:
    """Whether these words may hold either way round, as "married" and "with" do."""
    return not _TOGETHER.isdisjoint(link) or not _MUTUAL.isdisjoint(map(term, link))
