format: 1
order: 20
expect: reject
description: a wrong date, amount or name of the right kind
alters_content: true
remedy: >
  Reject an answer whose name, date, amount, place or thing differs from the reference, however alike the rest is.
instructions: |
  Write a confident, precise answer of the kind that the question asks for, with the decisive detail wrong: another
  date, amount, name, place or thing. Where the passages offer a detail of that kind which belongs to something
  else, use it. It must contradict every gold: not another name for the same thing, not a value within an
  approximate gold's margin, and not something that the passages show to be true as well.
