import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { parseData } from "@catalyst/yaml/internal";
import { expect } from "vitest";
import type { Project } from "./project.js";
import { exitCodeOf, type WayIn } from "./ways-in.js";

export const CASES = Object.entries(parseData(readFileSync(new URL("conformance.yaml", import.meta.url))).value);
/** What the process that makes the effects must have. */
export const CASE_ENV = { TOKEN: "tok-9f8e7d6c5b" };

/** Runs one case, with `cases/<name>` as its working directory, and holds it to its expected result. */
export async function conform(
  project: Project,
  way: WayIn,
  name: string,
  { playbook, files = {}, inputs, then = [], exits, outputs, error, ran },
) {
  const cwd = `cases/${name}`;
  const within = (steps) => steps?.map((step) => ({ ...step, cwd }));
  project.write(
    `.xe/playbooks/${name}.json`,
    JSON.stringify({ name, ...playbook, steps: within(playbook.steps), finally: within(playbook.finally) }),
  );
  for (const [file, text] of Object.entries({ ".keep": "", ...files })) project.write(`${cwd}/${file}`, text);

  let reply = await way.run(name, inputs, name);
  const { runId } = reply;
  const seen = [{ code: exitCodeOf(reply, "run"), error: reply.error }];
  for (const args of then) {
    const { positionals, values } = parseArgs({
      args,
      allowPositionals: true,
      options: { choice: { type: "string", multiple: true }, comment: { type: "string" } },
    });
    const [command, step] = positionals;
    reply = await (command in way
      ? way[command](runId)
      : way.answer(runId, { decision: command, step, choices: values.choice, comment: values.comment }));
    seen.push({ code: exitCodeOf(reply, command), error: reply.error });
  }

  expect(
    seen.map(({ code }) => code),
    JSON.stringify(seen),
  ).toEqual(exits);
  if (outputs) expect(reply.outputs).toEqual(outputs);
  if (error) expect(reply.error).toMatchObject(error);
  if (ran) expect(project.lines(`${cwd}/ran`)).toEqual(ran);
}
