import { tempProject, until } from "@catalyst/test-support";
import { startReceiver } from "@catalyst/test-support/serve";
import { expect, test } from "vitest";

const FILES = {
  ".xe/actions/think.mjs": `export default class { 
    async execute(_, context) { context.reportSpending({ tokens: 7, usd: 0.5 }, "claude-made-up"); return { value: 1 }; } }`,
  "it.yaml": `
name: it
secrets: [KEY]
steps:
  - { name: first, bash: echo $TRACEPARENT >> parents }
  - { name: plan, think: {} }
  - name: loop
    for-each: item
    in: [a]
    steps: [{ name: slow, bash: "echo $TRACEPARENT >> parents; test -e go || sleep 60", idempotent: true }]
  - { name: ask, checkpoint: Go? }
  - bash: echo {{KEY}} >&2; test -e fixed`,
};

async function traced(reply?) {
  const { url, received } = await startReceiver(reply);
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_EXPORTER_OTLP_PROTOCOL: "http/json", KEY: "made-up-key" };
  const spans = (from = 0) =>
    received.slice(from).flatMap(({ text }) => JSON.parse(text).resourceSpans[0].scopeSpans[0].spans);
  return { project: tempProject(FILES, env), received, spans };
}
const attributesOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

test("a run that is killed, paused, failed and resumed is one trace, with each span once and no secret", async () => {
  const { project, received, spans } = await traced();
  const { child, ended } = project.start(["run", "it.yaml", "--run-id", "r"]);
  await until(() => project.lines("parents").length === 2);
  child.kill("SIGKILL");
  await ended;
  project.write("go", "");
  expect([(await project.catalyst("resume")).code, (await project.catalyst("approve", "r")).code]).toEqual([3, 1]);
  project.write("fixed", "");
  expect((await project.catalyst("resume")).code).toBe(0);

  const all = spans();
  const named = (name) => all.find((span) => span.name === name);
  const parentOf = ({ parentSpanId }) => all.find(({ spanId }) => spanId === parentSpanId)?.name ?? parentSpanId;
  expect(all.map((span) => [span.name.split(":")[0], parentOf(span), span.status.code])).toEqual([
    ["first", "run it", 0],
    ["invoke_agent plan", "run it", 0],
    ["loop", "run it", 0],
    ["slow", "loop", 0],
    ["ask", "run it", 0],
    ["bash", "run it", 2],
    ["run it", undefined, 2],
    ["bash", "resume it", 0],
    ["resume it", "run it", 0],
  ]);
  expect([new Set(all.map(({ traceId }) => traceId)).size, new Set(all.map(({ spanId }) => spanId)).size]).toEqual([
    1, 9,
  ]);
  expect(project.lines("parents")).toEqual(
    ["first", "slow", "slow"].map((name) => `00-${all[0].traceId}-${named(name).spanId}-01`),
  );
  expect(attributesOf(named("invoke_agent plan"))).toMatchObject({
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.provider.name": "anthropic",
    "gen_ai.response.model": "claude-made-up",
    "catalyst.usage.tokens": 7,
  });
  expect(received.map(({ text }) => text).join()).not.toContain("made-up-key");
});

test("a run joins its caller's trace, and what a collector has refused is sent with the next", async () => {
  const { project, spans } = await traced((count) => (count === 1 ? 400 : 200));
  for (const file of ["go", "fixed"]) project.write(file, "");
  const [traceId, parentSpanId] = ["ab".repeat(16), "cd".repeat(8)];
  const env = { TRACEPARENT: `00-${traceId}-${parentSpanId}-01` };
  expect(await project.start(["run", "it.yaml", "--run-id", "r"], { env }).ended).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("trace was not sent"),
  });
  await project.catalyst("approve", "r");
  expect([spans(1).length, spans(1).at(-1)]).toMatchObject([7, { name: "run it", traceId, parentSpanId }]);
  expect(project.lines("parents")[0]).toBe(`00-${traceId}-${spans(1)[0].spanId}-01`);
});

test("the standard variables choose the protocol, and switch it off", async () => {
  const { project, received } = await traced();
  project.write("one.yaml", "name: one\nsteps: [display: x]");
  const offs = [{ OTEL_SDK_DISABLED: "true" }, { OTEL_TRACES_EXPORTER: "none" }, { OTEL_TRACES_SAMPLER: "always_off" }];
  for (const env of [...offs, { OTEL_EXPORTER_OTLP_PROTOCOL: "", OTEL_SERVICE_NAME: "nightly" }])
    expect((await project.start(["run", "one.yaml"], { env }).ended).code).toBe(0);
  expect(received).toMatchObject([
    {
      path: "/v1/traces",
      headers: { "content-type": "application/x-protobuf" },
      text: expect.stringContaining("nightly"),
    },
  ]);
});
