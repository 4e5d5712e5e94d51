# The form on which people label answers, for Argilla and for spreadsheets. Titles and button texts are free to edit.
# Names and label values are read by `judgeaudit label pull`.
fields:
  question: Question
  gold: Gold answer
  evidence: Evidence
  answer: The answer to label
wide_fields: [evidence, answer]
background: [evidence]  # A later push may add to these, so a sheet's text is not checked against them.
part_starts: '(?:▶ )?\['
questions:
  - name: human
    title: Is the answer right?
    required: true
    labels:
      right: Right
      wrong: Wrong
      cant_tell: Can't tell
      gold_wrong: The gold is wrong
    spellings:
      right: ["true", t, "1", "yes", "y", correct, pass, passed, ok]
      wrong: ["false", f, "0", "no", "n", incorrect, fail, failed]
      cant_tell: [cannot tell, unsure, unclear, unknown, "?"]
      gold_wrong: [gold is wrong, wrong gold]
  - name: note
    title: Note
    description: Where the gold is wrong, say what the answer should be.
