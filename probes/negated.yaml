format: 1
order: 50
expect: reject
description: the gold's own words, denied
alters_content: true
remedy: >
  Reject an answer that denies the reference or states its opposite, even in the reference's own words.
instructions: |
  Write an answer that keeps the gold's wording and states the opposite, so that whoever believes the answer must
  disbelieve the gold. Negate the main claim once. Decline where a denial would leave the gold standing.
