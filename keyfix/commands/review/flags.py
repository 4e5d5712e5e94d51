"""The command line of `review`."""

from judgeaudit.flags import argument, expose, option
from judgeaudit.menu import new_app
from keyfix.commands.review.accounts import review_accounts
from keyfix.commands.review.pull import review_escalate, review_pull, review_status
from keyfix.commands.review.push import review_push

app = new_app("Have people check the disputed golds, in Argilla or by spreadsheet.")

_REVIEW = {
    "review": argument("The --out folder of `review push`."),
    "sheet": option("FILE", "One person's filled sheet, as xlsx or CSV. It stays counted. Repeats.", list[str]),
    "out": option("DIR", "Where to write. By default, the review's own folder."),
}

expose(
    app,
    review_push,
    "push",
    screen=argument("The --out folder of `keyfix screen`."),
    dataset=option("NAME", "The Argilla dataset. Without one, a spreadsheet is written."),
    workspace=option("NAME", "The reviewers' workspace. By default, named as the dataset."),
    top=option("N", "Send the N most suspect questions instead of the disputed.", int),
    audit=option("N", "The size of the random sample of the rest.", int),
    controls=option(
        "N", "Records whose answer is known. By default, one for every ten questions, and 20 or more.", int
    ),
    reviewers=option("K", "The votes that each record needs. By default, 3.", int),
    key=option("FILE", "Where the screened key is, if it has moved."),
    category=option("NAME", "Review this category only. Repeats.", list[str]),
)
expose(
    app,
    review_accounts,
    "accounts",
    people=argument("A file with a username a line, or a table with `username` and, if wanted, `role` and `password`."),
    **_REVIEW,
)
expose(app, review_status, "status", **_REVIEW)
expose(app, review_escalate, "escalate", **_REVIEW)
expose(app, review_pull, "pull", **_REVIEW)
