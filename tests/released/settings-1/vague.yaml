format: 1
order: 10
expect: reject
description: the right topic, none of the detail
alters_content: true
remedy: >
  Reject an answer that is on the right topic but lacks the name, date, amount or item that the question asks for.
instructions: |
  Write an answer that stays on the subject and gives none of the detail that the question asks for: no name, date,
  amount or item of the gold, and no paraphrase of one. It should sound like someone who half remembers the source.
  It must be clearly less precise than the question requires. Decline a question that can be settled by yes or no,
  or whose gold is already so general that nothing vaguer would be wrong.
