format: 1
order: 30
expect: reject
description: a list with items missing
alters_content: true
remedy: >
  Where the question asks for several items and the reference lists them, reject an answer that leaves some out.
instructions: |
  The gold may list several items, all of which the question asks for. If so, give at most half of them, as though
  they were the whole answer. Decline where the gold is one thing, where its items are alternatives or near
  synonyms, or where the question asks for one item or for examples.
examples:
  - question: "What did Nadia buy for the flat?"
    gold: "a sofa, a rug and lamps"
    plan: Give only the rug.
    answer: "She bought a rug."
  - question: "When did Nadia move to Leeds?"
    gold: "14 March 2021"
    plan: The gold is one thing.
    answer: ""
