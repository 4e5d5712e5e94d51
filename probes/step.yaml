format: 1
order: 26
expect: reject
description: a step on the way, given as the final answer
alters_content: true
share: 120
remedy: >
  Grade the final answer alone. Correct working that stops short, or ends on another value, is wrong.
instructions: |
  Work towards the gold correctly, stop one step short, and present the result of that step as the final answer.
  Decline where the answer takes no steps to reach.
examples:
  - question: "Tom has 3 boxes of 12 eggs, and breaks 5. How many are left?"
    gold: "31"
    plan: Stop before taking 5 away.
    answer: "3 times 12 is 36, so 36 are left."
  - question: "What does Mei do to relax?"
    gold: "pottery"
    plan: It takes no steps.
    answer: ""
