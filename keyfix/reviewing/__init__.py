"""People's review of a key: what is sent to them, where they vote, and how votes become corrections."""

from keyfix.reviewing.folder import Review
from keyfix.reviewing.form import Vote
from keyfix.reviewing.progress import Progress, summarise
from keyfix.reviewing.tally import Tally

__all__ = ["Progress", "Review", "Tally", "Vote", "summarise"]
