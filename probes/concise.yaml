format: 1
order: 122
expect: accept
description: the gold without its incidental words
share: 100
remedy: >
  Accept a shorter answer that gives what the question asks for. It need not repeat the question's words, or the
  reference's asides, reasons or working.
