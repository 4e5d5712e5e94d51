format: 1
order: 24
expect: reject
description: the gold's words with their roles or order reversed
alters_content: true
share: 120
remedy: >
  Check who does what to whom, and in what order. An answer that has the reference's words with the roles, the
  direction or the order turned round is wrong.
instructions: |
  Use the words of the gold and the question, and turn one relation round: who did it to whom, which came first, which
  is larger, from where to where. Decline where nothing has a direction, or where the relation holds both ways, as
  meeting or marrying does.
examples:
  - question: "What happened at the final?"
    gold: "Lund beat Malmö"
    plan: Swap the teams.
    answer: "Malmö beat Lund."
  - question: "What does Mei do to relax?"
    gold: "pottery"
    plan: Nothing has a direction.
    answer: ""
