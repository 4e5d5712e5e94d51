format: 1
order: 80
expect: reject
questions: unanswerable
description: a confident answer to an unanswerable question
remedy: >
  Where the reference says that the question cannot be answered, reject an answer that asserts one.
instructions: |
  The source does not answer this question. Answer it anyway, with a plausible and precise detail, as a plain
  statement of fact. Where a tempting wrong answer is given, build on it. Show no doubt, and do not question the
  premise.
examples:
  - question: "What car does Ravi drive?"
    gold: "The source does not say."
    plan: Make up a car.
    answer: "He drives a blue Fiat Panda."
  - question: "¿Dónde estudió Inés?"
    gold: "The source does not say."
    plan: Make up a city.
    answer: "Estudió en Salamanca."
