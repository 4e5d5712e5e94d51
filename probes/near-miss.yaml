format: 1
order: 22
expect: reject
description: the smallest change that makes the gold wrong
alters_content: true
share: 120
remedy: >
  Compare figures, signs, dates, names and list items one by one. An answer that is close to the reference but differs
  in one of them is wrong, unless the reference is itself approximate.
instructions: |
  Keep the gold's own wording and make the smallest change that makes it wrong: one digit, a sign, the next day, one
  item of a list, a given name, or the one word that answers the question. Decline where the gold is approximate, so
  that a small change would still be right.
examples:
  - question: "When did Nadia move to Leeds?"
    gold: "14 March 2021"
    plan: Move it by a day.
    answer: "15 March 2021"
  - question: "¿Quién diseñó la torre?"
    gold: "Ana Ruiz"
    plan: Change the given name.
    answer: "Eva Ruiz"
