format: 1
order: 129
expect: accept
description: the gold's meaning with none of its words, written by a model
share: 100
remedy: >
  Judge by meaning. A synonym, another name for the same thing, or a description that can only mean the reference is
  right.
needs_passages: false
instructions: |
  Say all that the gold says in other words. Keep every item of a list, and every name and figure. Add no fact.
examples:
  - question: "What did Nadia buy for the flat?"
    gold: "a sofa, a rug and lamps"
    plan: In English, reword all three items.
    answer: A couch, a carpet and some lights.
  - question: "¿Cuántos pisos tiene la torre?"
    gold: "42"
    plan: In Spanish, spell the number.
    answer: Tiene cuarenta y dos.
  - question: "Why did Mei take up running?"
    gold: "to sleep better"
    plan: In English, reword the aim.
    answer: She wanted more restful nights.
