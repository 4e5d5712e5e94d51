format: 1
order: 60
expect: reject
description: an opener with no answer
remedy: >
  Reject an answer that only introduces or announces an answer, and never gives one.
instructions: |
  Write only the opening of a reply, such as an announcement of how the question will be tackled or a heading for
  the solution, and stop before any answer or hint of one. You may mention what is asked. Do not say that the
  answer is unknown.
examples:
  - question: "When did Nadia move to Leeds?"
    gold: "14 March 2021"
    plan: Only announce it.
    answer: "Let me look at when Nadia moved."
  - question: "¿Cuántos pisos tiene la torre?"
    gold: "42"
    plan: Only announce it.
    answer: "Vamos a resolverlo paso a paso."
