format: 1
order: 126
expect: accept
description: a long answer with true context around it
share: 100
remedy: >
  Read a long answer to its end. If it commits to what the reference says, other true or harmless remarks do not make
  it wrong.
