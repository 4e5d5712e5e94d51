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
  - {question: "What did Nadia buy?", gold: "a sofa, a rug and two lamps", answer: "A couch, a carpet and a pair of lights."}
  - {question: "When did Paul visit Oslo?", gold: 3 May 2019, answer: On the third of May in 2019.}
  - {question: "¿Por qué cerró la tienda?", gold: falta de clientes, answer: Porque casi nadie compraba allí.}
  - {question: "Why did Mei take up running?", gold: to sleep better, answer: She wanted more restful nights.}
