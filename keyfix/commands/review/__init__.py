"""People's review of a key: what is sent to them, and how their votes become corrections."""

from keyfix.commands.review.command import review_accounts, review_escalate, review_pull, review_push, review_status

__all__ = ["review_accounts", "review_escalate", "review_pull", "review_push", "review_status"]
