format: 1
order: 129
expect: accept
description: the gold's meaning with none of its words, written by a model
share: 100
remedy: >
  Judge by meaning. A synonym, another name for the same thing, or a description that can only mean the reference is
  right.
instructions: |
  Say all that the gold says while sharing as few of its words as you can: use synonyms, another common name for the
  same thing, or another construction. Add no fact and lose none. Decline where the gold has no other wording, as with
  most figures and personal names.
