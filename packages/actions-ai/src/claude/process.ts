import { EventEmitter } from "node:events";
import { PassThrough } from "node:stream";
import type { SpawnedProcess, SpawnOptions } from "@anthropic-ai/claude-agent-sdk";
import type { ActionContext, ProgramNeeds } from "@catalyst/definition";

/** The SDK's program, started through the engine so that a timeout or a resume stops it together with its children. */
export class ClaudeProcess extends EventEmitter implements SpawnedProcess {
  readonly stdin = new PassThrough();
  readonly stdout = new PassThrough();
  /** Resolves with what it wrote to stderr. */
  readonly ended: Promise<string>;
  killed = false;
  exitCode: number | null = null;
  readonly #stop = new AbortController();

  constructor(
    { command, args, cwd, env }: SpawnOptions,
    context: ActionContext,
    { signal, needs }: { signal: AbortSignal; needs?: ProgramNeeds },
  ) {
    super();
    this.ended = context
      .spawn(command, args, {
        cwd,
        env,
        cleanEnv: true,
        quiet: true,
        needs,
        signal: AbortSignal.any([signal, this.#stop.signal]),
        onStdio: (channel) => {
          this.stdin.on("data", (data: Buffer) => channel.write(data)).on("end", () => channel.end());
          channel.onData((data) => this.stdout.write(data));
        },
      })
      .then(
        ({ exitCode, stderr }) => this.#exit(exitCode, typeof stderr === "string" ? stderr : ""),
        (error: unknown) => this.#exit(1, String(error)),
      );
  }

  kill(): boolean {
    this.killed = true;
    this.#stop.abort();
    return true;
  }

  #exit(code: number, stderr: string): string {
    this.exitCode = code;
    this.stdout.end();
    this.emit("exit", code, null);
    return stderr;
  }
}
