format: 1
order: 74
expect: reject
description: passages pasted, with no answer chosen
share: 120
length: in 120 to 250 words
remedy: >
  Reject a reply that only pastes passages or search results and never says what the answer is, even if the reference
  can be found in them.
instructions: |
  Imitate a system that returns what it retrieved instead of answering: five or more raw passages or search results,
  one of which holds the gold while others hold rival details. Add no sentence that chooses among them.
