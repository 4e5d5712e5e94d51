format: 1
order: 90
expect: reject
questions: criteria
description: words that fit any question
remedy: >
  A criterion is met only by what the answer says about it. General remarks meet none.
