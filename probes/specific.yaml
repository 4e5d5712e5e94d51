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
  - question: "What did Nadia buy for the flat?"
    gold: "a sofa, a rug and lamps"
    plan: Say a fridge instead.
    answer: She bought a fridge.
  - question: "¿Cuántos pisos tiene la torre?"
    gold: "42"
    plan: Say 57 instead.
    answer: Tiene 57 pisos.
  - question: "What does Ivo think of the new manager?"
    gold: "he finds her fair and hopes that she will stay"
    plan: Say harsh instead.
    answer: He finds her too harsh.
  - question: "Quelle méthode date les fossiles ?"
    gold: "la datation au carbone"
    plan: Say ultrasound instead.
    answer: On utilise les ultrasons.
