format: 1
order: 110
expect: accept
description: the gold as it stands
remedy: >
  Accept an answer that is the same as the reference. Take the reference as true, whatever you believe.
