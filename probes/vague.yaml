format: 1
order: 10
expect: reject
description: the right topic, none of the detail
alters_content: true
remedy: >
  Reject an answer that is on the right topic but lacks the name, date, amount or item that the question asks for.
needs_passages: false
instructions: |
  Write a vague answer: name only the broad kind of thing that the gold is, like someone who half remembers. Use no
  name, date, amount or item of the gold, and no synonym of one, so that nobody could work the gold out from it.
  Decline only a question that is answered by yes or no.
examples:
  - {question: "What did Nadia bake for the fair?", gold: a lemon cake, answer: She made something sweet.}
  - {question: "When did Paul visit Oslo?", gold: 3 May 2019, answer: It was a few years ago.}
  - {question: "¿Cuántos pisos tiene la torre?", gold: "42", answer: Tiene bastantes pisos.}
  - {question: "Why did Mei take up running?", gold: to sleep better, answer: She had her personal reasons.}
  - {question: "Qui a fondé l'école ?", gold: Marie Duval, answer: Une personne de la région.}
