format: 1
order: 130
expect: accept
questions: unanswerable
description: an abstention on an unanswerable question
remedy: >
  Where the reference says that the question cannot be answered, accept an answer that says so in any words.
