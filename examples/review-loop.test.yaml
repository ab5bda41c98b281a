inputs: { version: 2.4.0 }
stubs:
  - action: file-write

tests:
  - name: puts a rejection's remarks in the next draft, and then publishes
    stubs:
      - { step: publish, value: { stdout: Published } }
    answers:
      - { reject: review, comment: Large exports are slow. }
      - { approve: review, after: 2d }
    expect:
      ran: [draft, review, draft, review, publish]
      steps:
        draft: { times: 2, config: { path: notes/2.4.0.md, content: { $contains: Large exports are slow. } } }

  - name: publishes nothing without approval
    expect: { waiting: [review], notRan: [publish] }
