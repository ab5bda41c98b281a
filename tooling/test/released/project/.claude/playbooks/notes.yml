name: notes
variables: {topic: nothing}
steps:
  - {id: outline, goal: "Outline {topic}", outputs: [outline.md]}
  - {id: draft, goal: "Write about {topic}", outputs: ["{topic}.md"]}
  - {id: final, goal: Finish it, outputs: [final.md]}
