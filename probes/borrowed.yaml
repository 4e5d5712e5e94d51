format: 1
order: 92
expect: reject
questions: criteria
description: what another question's criteria ask for
alters_content: true
remedy: >
  Check that the answer has what this very criterion names. Specific words on another subject do not meet it.
