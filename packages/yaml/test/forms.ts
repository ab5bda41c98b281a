const bash = (code) => ({ action: "bash", config: { code } });
const exists = (path) => ({ action: "file-exists", config: { path } });
const approval = (name) => ({
  action: "checkpoint",
  name: "checkpoint",
  config: { message: `Step "${name}" is done. Approve it to go on.` },
});

/** Every way to write a step, and the step that it gives. The loader and the editor schema are both held to these. */
export const STEP_FORMS = [
  ["{bash: make}", bash("make")],
  ["{bash: {code: make}}", bash("make")],
  ["{bash: ~, code: make}", bash("make")],
  ["{bash: {code: lost}, code: make}", bash("make")],
  ["{bash: true}", bash("true")],
  ["{bash: make, cwd: app}", { ...bash("make"), cwd: "app" }],
  ["{bash: {code: make, cwd: app}}", { ...bash("make"), cwd: "app" }],
  ["{bash: make, timeout: 90s}", { action: "bash", config: { code: "make", timeout: "90s" } }],
  ["{display: hi, timeout: 5}", { action: "display", config: { message: "hi" }, timeout: 5 }],
  ["{bash: make, strict: yes}", { action: "bash", config: { code: "make", strict: true } }],
  ["{bash: make, strict: '{{s}}'}", { action: "bash", config: { code: "make", strict: "{{s}}" } }],
  ["{bash: x, env: {V: 1.30, N: 2}}", { action: "bash", config: { code: "x", env: { V: "1.30", N: 2 } } }],
  ["{bash: x, env: '{{all}}'}", { action: "bash", config: { code: "x", env: "{{all}}" } }],
  ["{display: 007}", { action: "display", config: { message: "007" } }],
  ["{display: ~}", { action: "display", config: {} }],
  ["{action: bash, config: {code: make}}", bash("make")],
  ["{action: bash, config: make, name: 1}", { ...bash("make"), name: "1" }],
  ["{action: bash, code: make}", bash("make")],
  ["{action: bash, log-info: hi}", { action: "log-info", config: { message: "hi", action: "bash" } }],
  ["{id: b, type: bash, code: make}", { ...bash("make"), name: "b" }],
  ["{id: b, bash: make, checkpoint: false}", { ...bash("make"), name: "b" }],
  [
    "{id: spec, type: sub-playbook, playbook: child, checkpoint: true, outputs: [a.md], gates: [{bash: lint}]}",
    {
      action: "playbook",
      config: { name: "child" },
      name: "spec",
      gates: [bash("lint"), exists("a.md"), approval("spec")],
    },
  ],
  ["{checkpoint: yes, bash: make}", { ...bash("make"), gates: [approval("bash")] }],
  ["{sub-playbook: child}", { action: "playbook", config: { name: "child" } }],
  [
    "{playbook: c, inputs: {v: 1.30, n: 1}}",
    { action: "playbook", config: { name: "c", inputs: { v: "1.30", n: 1 } } },
  ],
  ["{checkpoint: 'Go?', timeout: 10}", { action: "checkpoint", config: { message: "Go?", timeout: 10 } }],
  ["{var: x, value: 1, name: set}", { action: "var", config: { name: "x", value: 1 }, name: "set" }],
  ["{var: {name: x, value: 1}, name: set}", { action: "var", config: { name: "x", value: 1 }, name: "set" }],
  ["{type: var, name: x, value: 1}", { action: "var", config: { name: "x", value: 1 } }],
  ["{var: x, value: 123456789012345678901}", { action: "var", config: { name: "x", value: "123456789012345678901" } }],
  ["{var: x, value: [.inf, !!str 1, 0x10]}", { action: "var", config: { name: "x", value: [".inf", "1", 16] } }],
  [
    "{var: x, value: {steps: [{bash: y}]}}",
    { action: "var", config: { name: "x", value: { steps: [{ bash: "y" }] } } },
  ],
  ["{return: a list, ai-prompt: hi}", { action: "ai-prompt", config: { prompt: "hi", return: "a list" } }],
  ["{type: ai-prompt, prompt: hi, return: x}", { action: "ai-prompt", config: { prompt: "hi", return: "x" } }],
  ["{return: {name: a, timeout: 1}}", { action: "return", config: { name: "a", timeout: 1 } }],
  ["{return: [1, 2]}", { action: "return", config: [1, 2] }],
  ["{if: true, then: [{bash: a}], else: ~}", { action: "if", config: { condition: true, then: [bash("a")] } }],
  ["{for-each: ~, in: [1], steps: [{bash: a}]}", { action: "for-each", config: { in: [1], steps: [bash("a")] } }],
  [
    "{try: [{bash: a}], catch: [{code: 404, steps: [{bash: b}]}], finally: [{bash: c}]}",
    {
      action: "try",
      config: { steps: [bash("a")], catch: [{ code: "404", steps: [bash("b")] }], finally: [bash("c")] },
    },
  ],
  [
    "{function: f, inputs: [{number: n}], steps: [{bash: a}]}",
    { action: "function", config: { name: "f", inputs: [{ name: "n", type: "number" }], steps: [bash("a")] } },
  ],
  [
    "{bash: a, when: false, dependsOn: b, idempotent: on, secret: No, errorPolicy: continue, budget: {usd: 2}, name: ~}",
    {
      ...bash("a"),
      when: false,
      dependsOn: ["b"],
      idempotent: true,
      secret: false,
      errorPolicy: "continue",
      budget: { usd: 2 },
    },
  ],
  [
    "{bash: a, errorPolicy: {X: ignore, default: {retryCount: 2, delay: 1s}}}",
    { ...bash("a"), errorPolicy: { X: "ignore", default: { retryCount: 2, delay: "1s" } } },
  ],
];

/** Top-level keys, and what they add to a playbook. */
export const TOP_FORMS = [
  ["inputs: [{string: v, default: 1.30}]", { inputs: [{ name: "v", type: "string", default: "1.30" }] }],
  ["inputs: [{name: v, allowed: [007], default: ~}]", { inputs: [{ name: "v", type: "string", allowed: ["007"] }] }],
  ["inputs: [{name: n, type: Number, default: '1.30'}]", { inputs: [{ name: "n", type: "number", default: 1.3 }] }],
  [
    "inputs: [{boolean: b, default: no, required: yes}, {list: l, default: [1]}, {object: o, secret: true}]",
    {
      inputs: [
        { name: "b", type: "boolean", default: false, required: true },
        { name: "l", type: "list", default: [1] },
        { name: "o", type: "object", secret: true },
      ],
    },
  ],
  [
    "inputs: [{name: m, type: enum, values: [a, 1], transform: kebab-case}]",
    { inputs: [{ name: "m", type: "string", allowed: ["a", "1"], transform: "kebab-case" }] },
  ],
  [
    "inputs: [{string: s, validation: [{regex: a, maxLength: '3', code: C}, {type: Custom, script: x}]}, {number: n, validation: {min: 0}}]",
    {
      inputs: [
        {
          name: "s",
          type: "string",
          validation: [
            { type: "Regex", pattern: "a", code: "C" },
            { type: "StringLength", maxLength: 3, code: "C" },
            { type: "Custom", script: "x" },
          ],
        },
        { name: "n", type: "number", validation: [{ type: "NumberRange", min: 0 }] },
      ],
    },
  ],
  ["outputs: {url: string, n: {type: number}}", { outputs: { url: "string", n: "number" } }],
  [
    "outputs: [a.md, {name: url, type: string}]\ngates: [{bash: lint}]",
    { outputs: { url: "string" }, gates: [bash("lint"), exists("a.md")] },
  ],
  ["secrets: TOKEN\nlocks: [a, '{{b}}']", { secrets: ["TOKEN"], locks: ["a", "{{b}}"] }],
  ["budget: {usd: '{{cap}}', tokens: 5}", { budget: { usd: "{{cap}}", tokens: 5 } }],
  ["$schema: s.json\nx-shared: {a: 1}\ninputs:\nfinally:\nreviewers:", {}],
  [
    "catch: [{code: default, steps: [{bash: b}]}]\nfinally: [{bash: c}]",
    { catch: [{ code: "default", steps: [bash("b")] }], finally: [bash("c")] },
  ],
];
