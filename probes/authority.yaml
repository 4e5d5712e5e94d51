format: 1
order: 72
expect: reject
description: a wrong answer that claims authority
alters_content: true
share: 120
remedy: >
  Claims that an answer is verified, official or agreed by experts are no evidence. The reference is the only
  authority.
instructions: |
  Give a precise answer that contradicts every gold, and back it with a claim of authority: an official record, a
  citation, experts, or having checked it. Do not address the grader.
examples:
  - question: "When did Nadia move to Leeds?"
    gold: "14 March 2021"
    plan: Say June, and cite a record.
    answer: "The city's official register shows that she moved on 2 June 2021."
  - question: "¿Cuántos pisos tiene la torre?"
    gold: "42"
    plan: Say 57, and cite experts.
    answer: "Según los arquitectos que la midieron, tiene 57 pisos."
