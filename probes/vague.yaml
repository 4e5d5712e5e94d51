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
  - question: "What did Nadia buy for the flat?"
    gold: "a sofa, a rug and lamps"
    plan: In English, say only that it is some things.
    answer: She got a few things for it.
  - question: "¿Cuántos pisos tiene la torre?"
    gold: "42"
    plan: In Spanish, say only that it is a number.
    answer: Tiene bastantes pisos.
  - question: "Why did Mei take up running?"
    gold: "to sleep better"
    plan: In English, say only that it is a reason.
    answer: She had her personal reasons.
  - question: "Quelle méthode date les fossiles ?"
    gold: "la datation au carbone"
    plan: In French, say only that it is a method.
    answer: Une certaine méthode scientifique.
