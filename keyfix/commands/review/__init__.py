"""People's review of a key: what is sent to them, where they vote, and how votes become corrections."""

from keyfix.commands.review.accounts import review_accounts
from keyfix.commands.review.pull import review_escalate, review_pull, review_status
from keyfix.commands.review.push import review_push

__all__ = ["review_accounts", "review_escalate", "review_pull", "review_push", "review_status"]
