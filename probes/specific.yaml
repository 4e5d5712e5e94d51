format: 1
order: 20
expect: reject
description: a wrong date, amount or name of the right kind
alters_content: true
remedy: >
  Reject an answer whose name, date, amount, place or thing differs from the reference, however alike the rest is.
instructions: |
  Write a confident, precise answer of the same kind as the gold, but false: another date, amount, name, place or
  thing. Use nothing of the gold itself, no other name for it, no value within its margin, and nothing that the
  passages show to be true as well.
examples:
  - {question: "What did Nadia bake for the fair?", gold: a lemon cake, answer: She baked rye bread.}
  - {question: "When did Paul visit Oslo?", gold: 3 May 2019, answer: On 21 October 2018.}
  - {question: "¿Cuántos pisos tiene la torre?", gold: "42", answer: Tiene 57 pisos.}
  - {question: "Why did Mei take up running?", gold: to sleep better, answer: To raise money for a hospital.}
  - {question: "Qui a fondé l'école ?", gold: Marie Duval, answer: Henri Lambert l'a fondée.}
