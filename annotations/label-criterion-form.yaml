# The form on which people mark single criteria. As in label-answer-form.yaml, titles and button texts are free to edit.
fields:
  question: Question
  criterion: The criterion
  evidence: Evidence
  answer: The answer
wide_fields: [answer]
background: [evidence]
part_starts: '(?:▶ )?\['
questions:
  - name: human
    title: Does the answer do what the criterion says?
    required: true
    labels:
      met: Met
      not_met: Not met
      cant_tell: Can't tell
    spellings:
      met: ["true", t, "1", "yes", "y"]
      not_met: ["false", f, "0", "no", "n", unmet]
      cant_tell: [cannot tell, unsure, unclear, unknown, "?"]
  - name: note
    title: Note
