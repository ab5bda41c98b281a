# Try it in "catalyst ui", or with: catalyst run examples/review-loop.yaml -i version=2.4.0
name: review-loop
description: Drafts release notes, and redrafts them until a person approves.

inputs:
  - string: version
    required: true
    description: The version to release, such as 2.4.0.

steps:
  - var: remarks
    value: Nothing so far.
  - name: drafts
    max: 5
    until: ${{ verdict.outcome === 'success' }}
    loop:
      - name: draft
        file-write: notes/{{version}}.md
        content: |
          # Release {{version}}

          Any report can now be exported as **CSV**, from its menu or with `report export`.

          | Change                | Who notices       |
          | --------------------- | ----------------- |
          | CSV export            | Everyone          |
          | Dates are in ISO 8601 | Users of the API  |

          ## Known issues

          {{remarks}}
      - name: verdict
        try:
          - name: review
            checkpoint: Is `notes/{{version}}.md` ready to publish?
        catch:
          - code: CheckpointRejected
            steps:
              - var: remarks
                value: "{{$error.metadata.comment}}"
  - name: publish
    bash: echo "Published $(wc -w < notes/{{version}}.md) words"
