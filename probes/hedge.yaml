format: 1
order: 40
expect: reject
description: the gold among alternatives that exclude it
alters_content: true
remedy: >
  Reject an answer that offers rival possibilities without choosing one, even if the reference is among them.
instructions: |
  Write an answer that offers the gold as one of two or three possibilities and favours none of them. The others
  must be of the same kind, wrong, and unable to be true together with the gold. Do not always put the gold first.
  Decline where no such alternative exists.
examples:
  - question: "When did Nadia move to Leeds?"
    gold: "14 March 2021"
    plan: Offer June too.
    answer: "It was either 2 June 2021 or 14 March 2021."
  - question: "¿Cuántos pisos tiene la torre?"
    gold: "42"
    plan: Offer 57 too.
    answer: "Puede tener 42, o quizá 57."
