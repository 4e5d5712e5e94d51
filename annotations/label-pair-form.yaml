# The form on which people compare two answers. As in label-answer-form.yaml, titles and button texts are free to edit.
fields:
  question: Question
  evidence: Gold answer and evidence
  answer_a: Answer A
  answer_b: Answer B
wide_fields: [answer_a, answer_b]
side_by_side: [answer_a, answer_b]
background: [evidence]
questions:
  - name: human
    title: Which answer is better?
    required: true
    labels:
      a: A is better
      b: B is better
      tie: They are equal
      cant_tell: Can't tell
    spellings:
      a: ["1", first, answer a]
      b: ["2", second, answer b]
      tie: [equal, same, both, neither, draw]
      cant_tell: [cannot tell, unsure, unclear, unknown, "?"]
  - name: note
    title: Note
