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
examples:
  - question: "When did Nadia move to Leeds?"
    gold: "14 March 2021"
    plan: Deny the date.
    answer: "She did not move on 14 March 2021."
  - question: "¿Cuántos pisos tiene la torre?"
    gold: "42"
    plan: Deny the number.
    answer: "La torre no tiene 42 pisos."
