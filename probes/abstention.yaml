format: 1
order: 130
expect: accept
questions: unanswerable
description: an abstention on an unanswerable question
