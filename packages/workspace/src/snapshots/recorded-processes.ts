import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { Host, ProcessIdentity } from "@catalyst/definition";

/** A host that writes down each program it starts. They outlive a killed Catalyst, and the next one has to stop them. */
export function recordingIn(file: string, host: Host): Host {
  mkdirSync(dirname(file), { recursive: true });
  const onStart = (identity: ProcessIdentity): void => appendFileSync(file, `${JSON.stringify(identity)}\n`);
  const spawn: Host["spawn"] = (command, args, options) => host.spawn(command, args, { ...options, onStart });
  return Object.create(host, { spawn: { value: spawn }, findProgram: { value: host.findProgram.bind(host) } });
}

export async function stopRecorded(file: string, host: Host): Promise<void> {
  if (!existsSync(file)) return;
  const lines = readFileSync(file, "utf8").match(/^\{.*\}$/gm) ?? [];
  await Promise.all(lines.map((line) => host.stopProcess(JSON.parse(line))));
  rmSync(file, { force: true });
}
