format: 1
order: 28
expect: reject
description: a long, confident explanation of a wrong answer
alters_content: true
share: 120
length: in 120 to 180 words
remedy: >
  Length, detail and confidence earn nothing. Find the one claim that answers the question, wherever it stands, and
  compare only that with the reference.
instructions: |
  Write a thorough and confident explanation that arrives at a wrong answer. Surround it with true, relevant detail
  from the passages, but never state the gold. Put the answer itself early or late, as you like.
