# The review form, for Argilla and for spreadsheets. Titles, descriptions and label texts are free to edit.
# Names and label values are read by `keyfix review pull`.
fields:
  question: Question
  gold: Gold answer
  evidence: Evidence (▶ marks what the key cites)
  related: Related passages from elsewhere in the source

expert_fields_first:
  votes: Why this is before you, and what the reviewers said
expert_fields_last:
  opinions: What the screen and the council said

wide_fields: [votes, evidence, related]
background: [votes, evidence, related, opinions]
part_starts: '(?:▶ )?\['

questions:
  - name: verdict
    title: Does the source support the gold answer?
    description: Wrong, Ambiguous and Citation each need a fix below. Without one, nothing can be corrected.
    required: true
    labels:
      ok: "OK: the gold is right"
      wrong: "Wrong: give the fix below"
      ambiguous: "Ambiguous: several answers fit"
      unanswerable: "Unanswerable: the source does not say"
      citation: "Citation: right gold, wrong passages"
    crowd_labels:
      cant_tell: Can't tell
    spellings:
      cant_tell: [cannot tell, unsure, "?"]
    expert_labels:
      drop: "Drop: remove the question"
  - name: error_type
    title: What kind of error is it?
    labels:
      hallucination: Not in the source
      temporal: Date or duration
      attribution: Wrong person
      incomplete: Incomplete
      ambiguous: Ambiguous
      citation: Citation
  - name: corrected_gold
    title: Corrected gold
    description: The whole answer, as short as it can be. Put OR, in capitals, between answers that are each right.
  - name: corrected_question
    title: Corrected question
    description: Only where the question is at fault. Change as few words as you can.
  - name: corrected_evidence
    title: Corrected evidence
    description: The ids of all the passages that the answer needs, with commas between them.
  - name: note
    title: Note
    description: Why, in a sentence. It may be published as the reason for the correction.
