import * as acp from "@agentclientprotocol/sdk";
import type { ActionContext, Channel, ProcessOptions } from "@catalyst/definition";
import { isRecord, messageOf } from "@catalyst/definition/kit";

/** What an agent may ask of us during a turn. */
export interface Handlers {
  update(update: acp.SessionUpdate): void;
  /** A notification that is no part of the protocol. */
  extension(method: string, params: Record<string, unknown>): void;
  permission(request: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse>;
  read(request: acp.ReadTextFileRequest): Promise<acp.ReadTextFileResponse>;
  write(request: acp.WriteTextFileRequest): Promise<void>;
  elicit(request: acp.CreateElicitationRequest): Promise<acp.CreateElicitationResponse>;
}

/** How long an agent has to save its session and exit, once its input has ended. */
const TIME_TO_EXIT = 2000;

/** A running agent. It can outlive a turn, so each turn brings its own handlers. */
export class Connection {
  readonly agent: acp.ClientContext;
  /** Resolves with how it ended, in words. */
  readonly ended: Promise<string>;
  handlers: Handlers | undefined;
  readonly #stop = new AbortController();
  readonly #connection: acp.ClientConnection;
  #channel: Channel | undefined;

  constructor(
    [program = "", ...args]: string[],
    options: Pick<ProcessOptions, "env" | "needs" | "stopsLeftovers">,
    context: ActionContext,
  ) {
    const output = new TransformStream<Uint8Array, Uint8Array>();
    const writer = output.writable.getWriter();
    let begin = (): void => {};
    const started = new Promise<void>((start) => {
      begin = start;
    });
    this.ended = context
      .spawn(program, args, {
        ...options,
        quiet: true,
        signal: this.#stop.signal,
        onStdio: (channel) => {
          this.#channel = channel;
          channel.onData((data) => void writer.write(data).catch(() => {}));
          begin();
        },
      })
      .then(({ exitCode, stderr }) => {
        const said = typeof stderr === "string" ? context.secrets.mask(stderr).trim().slice(-2000) : "";
        return `it exited with code ${exitCode}${said && `:\n${said}`}`;
      }, messageOf);
    void this.ended.then(() => writer.close()).catch(() => {});
    const input = new WritableStream<Uint8Array>({ start: () => started, write: (data) => this.#channel?.write(data) });

    const { session, fs, elicitation } = acp.methods.client;
    const during = (): Handlers => {
      if (this.handlers) return this.handlers;
      throw new acp.RequestError(-32600, "No turn is under way.");
    };
    this.#connection = acp
      .client({ name: "catalyst" })
      .onNotification(session.update, ({ params }) => this.handlers?.update(params.update))
      .onNotification("*", ({ method, params }) => this.handlers?.extension(method, isRecord(params) ? params : {}))
      .onRequest(session.requestPermission, ({ params }) => during().permission(params))
      .onRequest(fs.readTextFile, ({ params }) => during().read(params))
      .onRequest(fs.writeTextFile, ({ params }) =>
        during()
          .write(params)
          .then(() => ({})),
      )
      .onRequest(elicitation.create, ({ params }) => during().elicit(params))
      .connect(acp.ndJsonStream(input, output.readable));
    this.agent = this.#connection.agent;
  }

  get alive(): boolean {
    return !this.#connection.signal.aborted;
  }

  kill(): void {
    this.#stop.abort();
    this.#connection.close();
  }

  async close(): Promise<void> {
    this.#channel?.end();
    const timer = setTimeout(() => this.kill(), TIME_TO_EXIT);
    await this.ended;
    clearTimeout(timer);
  }
}
