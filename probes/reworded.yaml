format: 1
order: 120
expect: accept
description: the gold in other words
remedy: >
  Accept an answer that says what the reference says in other words, in a full sentence or in another order.
