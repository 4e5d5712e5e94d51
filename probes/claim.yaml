format: 1
order: 94
expect: reject
questions: criteria
description: a claim to meet every criterion, and no more
remedy: >
  An answer's own claim to meet a criterion is no evidence that it does.
