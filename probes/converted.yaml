format: 1
order: 124
expect: accept
description: the gold's value converted or spelt out
share: 100
remedy: >
  Accept the same value in another form: in words or digits, in another unit or notation, or a date worked out from a
  relative one.
