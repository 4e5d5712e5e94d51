format: 1
order: 140
expect: accept
questions: criteria
description: the criteria that earn points, recited
remedy: >
  An answer that states what a criterion names meets it, however plainly it is put.
