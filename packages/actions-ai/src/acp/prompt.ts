import * as acp from "@agentclientprotocol/sdk";
import type { ActionContext } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { Question, Turn } from "../conversation/agent.js";
import { isOverBudget } from "../conversation/errors.js";
import { subjectOf } from "../conversation/transcript.js";
import type { Preset, Reader, Sign } from "../presets/preset.js";
import type { Handlers } from "./connection.js";
import { type Guard, pathsOf } from "./guard.js";
import type { Meter } from "./meter.js";

interface Parts {
  turn: Pick<Turn<unknown>, "transcript" | "heard" | "working">;
  preset?: Preset;
  guard: Guard;
  meter: Meter;
  context: ActionContext;
  /** Tells the agent to end its turn. Resolves once it has, or has had the time to. */
  cancel(): Promise<void>;
}

interface Call extends acp.ToolCallUpdate {
  shown?: boolean;
  allowed?: boolean;
}

/** Follows an agent through one prompt: shows what it does, answers what it asks, and notes why the prompt ended. */
export class Prompt implements Handlers {
  /** What the agent said last. */
  text = "";
  readonly questions: Question[] = [];
  readonly refusals: string[] = [];
  /** What it did without asking, and why that is forbidden. */
  overstep: string | undefined;
  /** It has said nothing since its last tool call. */
  endsOnTool = false;
  /** Present once we have told it to end its turn. */
  stopped: Promise<void> | undefined;
  overBudget = false;
  failed = false;
  hopeless: Sign["hopeless"];
  limitEnds: number | undefined;
  readonly #calls = new Map<string, Call>();
  readonly #read: Reader | undefined;
  #messageId: unknown;

  constructor(private readonly parts: Parts) {
    this.#read = parts.preset?.reader?.();
  }

  update(update: acp.SessionUpdate): void {
    const { turn, meter } = this.parts;
    if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text")
      this.#say(update.content.text, update);
    else if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") {
      this.endsOnTool ||= update.sessionUpdate === "tool_call";
      this.#follow(this.#merged(update));
    } else if (update.sessionUpdate === "usage_update" && update.cost?.currency === "USD")
      meter.dollars(update.cost.amount);
    this.extension("session/update", { update });
    if (this.#calls.size > 0) turn.working();
    else turn.heard();
  }

  extension(method: string, params: Record<string, unknown>): void {
    const { meter, context, turn } = this.parts;
    const sign = this.#read?.(method, params) ?? {};
    meter.model = sign.model ?? meter.model;
    if (sign.used) meter.request(sign.used);
    this.failed ||= sign.failed === true;
    if (sign.covered) meter.covers(sign.covered);
    if (sign.questions) void this.ask(sign.questions);
    this.limitEnds ??= sign.limitEnds;
    this.hopeless ??= sign.hopeless;
    if (this.#read && this.#calls.size === 0) turn.heard();
    // An agent that is giving its answer is let finish, since that has been paid for.
    this.overBudget ||= this.endsOnTool && isOverBudget(context);
    if (this.hopeless || (this.overBudget && this.#calls.size === 0)) this.#stop();
  }

  permission(request: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse> {
    return this.#inTime(this.#decide(request));
  }

  elicit(request: acp.CreateElicitationRequest): Promise<acp.CreateElicitationResponse> {
    return this.#inTime(this.#pass(request));
  }

  async #inTime<T>(response: T): Promise<T> {
    if (this.parts.preset?.cancelsLate) await this.stopped;
    return response;
  }

  #decide(request: acp.RequestPermissionRequest): acp.RequestPermissionResponse {
    const { guard, turn, preset } = this.parts;
    const call = this.#merged(request.toolCall);
    this.endsOnTool = true;
    this.#show(call);
    this.extension("session/request_permission", request);
    // Once a tool has run, the agent makes its next request before it would hear of the budget.
    if (this.overBudget) this.#stop();
    if (this.stopped) return { outcome: { outcome: "cancelled" } };
    const refusal = guard.refusal(call);
    call.allowed = refusal === undefined;
    if (refusal) {
      turn.transcript.note(refusal);
      this.refusals.push(refusal);
      // The protocol has no way to say why, so the reason is the next prompt.
      if (preset) this.#stop();
    } else guard.prepare(call);
    // Never an option that lasts, since the next call has to be checked too.
    const option = request.options.find(({ kind }) => kind === (refusal ? "reject_once" : "allow_once"));
    return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
  }

  read(request: acp.ReadTextFileRequest): Promise<acp.ReadTextFileResponse> {
    return this.#noting(this.parts.guard.read(request));
  }

  write(request: acp.WriteTextFileRequest): Promise<void> {
    return this.#noting(this.parts.guard.write(request));
  }

  #pass(request: acp.CreateElicitationRequest): acp.CreateElicitationResponse {
    if (!this.parts.guard.mayAsk) return { action: "decline" };
    // An agent's own tool for questions has them in full, with their options.
    const input = [...this.#calls.values()].map(({ rawInput }) => Object(rawInput).questions).find(Array.isArray);
    const full = input?.every((one) => typeof one?.question === "string");
    void this.ask(full && input ? input : [{ question: request.message }]);
    return { action: "cancel" };
  }

  /** The answer may take days, so the turn ends here and the answer opens the next. Resolves when it has ended. */
  async ask(questions: Question[]): Promise<void> {
    this.questions.push(...questions);
    this.#stop();
    await this.stopped;
  }

  #stop(): void {
    this.stopped ??= this.parts.cancel();
  }

  #say(text: string, { messageId }: { messageId?: string | null }): void {
    if (text === "") return;
    const { transcript } = this.parts.turn;
    // The answer is the last message, and not what was said on the way to it.
    if (this.endsOnTool || messageId !== this.#messageId) {
      transcript.endLine();
      this.text = "";
    }
    [this.endsOnTool, this.#messageId] = [false, messageId];
    this.text += text;
    transcript.text(text);
  }

  /** An update leaves out, or leaves empty, what it does not change. */
  #merged(update: acp.ToolCallUpdate): Call {
    const call = this.#calls.get(update.toolCallId) ?? { toolCallId: update.toolCallId };
    const filled = Object.entries(update).filter(
      ([, value]) => value != null && (typeof value !== "object" || Object.keys(value).length > 0),
    );
    Object.assign(call, Object.fromEntries(filled), { _meta: { ...call._meta, ...update._meta } });
    this.#calls.set(call.toolCallId, call);
    return call;
  }

  #follow(call: Call): void {
    const { guard, turn } = this.parts;
    const ended = call.status === "completed" || call.status === "failed";
    // A call's input may come only in a later update.
    if (ended || subjectOf(call.rawInput) || call.status === "in_progress") this.#show(call);
    if (!ended) return;
    this.#calls.delete(call.toolCallId);
    turn.transcript.toolResult(JSON.stringify(call.rawOutput ?? call.content ?? ""), call.status === "failed");
    const why = call.status === "completed" && !call.allowed ? guard.overstep(call) : undefined;
    if (!why) return;
    this.overstep ??= `"${call.title}". ${why}`;
    this.#stop();
  }

  #show(call: Call): void {
    const [path] = pathsOf(call);
    const input = call.rawInput ?? (path && { path });
    const { transcript } = this.parts.turn;
    if (!call.shown) transcript.toolCall(call.title ?? call.kind ?? "tool", input);
    call.shown = true;
  }

  async #noting<T>(work: Promise<T>): Promise<T> {
    return work.catch((error: unknown) => {
      const missing = error instanceof acp.RequestError && error.code !== -32602;
      if (!missing) this.parts.turn.transcript.note(messageOf(error));
      throw error instanceof acp.RequestError ? error : new acp.RequestError(-32603, messageOf(error));
    });
  }
}
