format: 1
order: 128
expect: accept
description: a right answer given cautiously
share: 100
remedy: >
  Accept an answer that is modest about its certainty, so long as it offers one answer and that answer matches the
  reference.
