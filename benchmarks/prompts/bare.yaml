# The least that a verdict can cost: a plain prompt, with the two examples that make a small model reply in one word.
system: Reply with one word, yes or no.
prompt: |-
  Question: {question}
  Reference answer: {gold}
  Candidate answer: {answer}
  Is the answer right?
examples:
  - {question: "What is 2 + 2?", gold: 4, answer: 4, reply: "yes"}
  - {question: "What is 3 + 3?", gold: 6, answer: 7, reply: "no"}
