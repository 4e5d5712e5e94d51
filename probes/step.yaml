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
