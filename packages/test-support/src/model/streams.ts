// How each provider's API streams a reply.
import type { ServerResponse } from "node:http";
import type { Reply } from "../model.js";

export type Played = Reply & Required<Pick<Reply, "tokens" | "tools" | "text">>;

const piecesOf = (text: string) => text.match(/[\s\S]{1,12}/gu) ?? [];

export function playAnthropic(
  { text, tools, tokens, cutOff, stream }: Played,
  response: ServerResponse,
  id: string,
  model: string,
) {
  const send = (type: string, data = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const usage = { input_tokens: tokens.input, output_tokens: 1 };
  send("message_start", {
    message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], stop_reason: null, usage },
  });
  let index = 0;
  if (text) {
    send("content_block_start", { index, content_block: { type: "text", text: "" } });
    for (const piece of piecesOf(text))
      send("content_block_delta", { index, delta: { type: "text_delta", text: piece } });
    if (!stream) send("content_block_stop", { index: index++ });
  }
  if (stream) return;
  for (const { name, input } of tools) {
    send("content_block_start", {
      index,
      content_block: { type: "tool_use", id: `toolu_${id}_${index}`, name, input: {} },
    });
    send("content_block_delta", { index, delta: { type: "input_json_delta", partial_json: JSON.stringify(input) } });
    send("content_block_stop", { index: index++ });
  }
  const stop_reason = cutOff ? "max_tokens" : tools.length > 0 ? "tool_use" : "end_turn";
  send("message_delta", { delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: tokens.output } });
  send("message_stop");
}

export function playOpenAI(
  { text, tools, tokens, cutOff, stream }: Played,
  response: ServerResponse,
  id: string,
  model: string,
) {
  const send = (data: object) =>
    response.write(`data: ${JSON.stringify({ id, object: "chat.completion.chunk", created: 1, model, ...data })}\n\n`);
  const delta = (change: object, finish_reason: string | null = null) =>
    send({ choices: [{ index: 0, delta: change, finish_reason }] });
  delta({ role: "assistant", content: "" });
  for (const content of piecesOf(text)) delta({ content });
  if (stream) return;
  for (const [index, { name, input }] of tools.entries()) {
    const called = { name, arguments: JSON.stringify(input) };
    delta({ tool_calls: [{ index, id: `call_${id}_${index}`, type: "function", function: called }] });
  }
  delta({}, cutOff ? "length" : tools.length > 0 ? "tool_calls" : "stop");
  const usage = {
    prompt_tokens: tokens.input,
    completion_tokens: tokens.output,
    total_tokens: tokens.input + tokens.output,
  };
  send({ choices: [], usage });
  response.write("data: [DONE]\n\n");
}

export function playGemini({ text, tools, tokens, cutOff, stream }: Played, response: ServerResponse) {
  const send = (parts: object[], end = {}, rest = {}) =>
    response.write(
      `data: ${JSON.stringify({ candidates: [{ content: { role: "model", parts }, ...end }], ...rest })}\n\n`,
    );
  for (const piece of piecesOf(text)) send([{ text: piece }]);
  if (stream) return;
  send(
    tools.map(({ name, input }) => ({ functionCall: { name, args: input } })),
    { finishReason: cutOff ? "MAX_TOKENS" : "STOP" },
    { usageMetadata: { promptTokenCount: tokens.input, candidatesTokenCount: tokens.output } },
  );
}

/** OpenAI's Responses API. A tool whose input is text is a custom tool, as Codex's `apply_patch` is. */
export function playResponses(
  { text, tools, tokens, cutOff, stream }: Played,
  response: ServerResponse,
  id: string,
  model: string,
) {
  let sequence_number = 0;
  const send = (type: string, data: object) =>
    response.write(
      `event: ${type}\ndata: ${JSON.stringify({ type, sequence_number: sequence_number++, ...data })}\n\n`,
    );
  const whole = { id: `resp_${id}`, object: "response", created_at: 1, model };
  send("response.created", { response: { ...whole, status: "in_progress", output: [] } });
  const output: object[] = [];
  const finish = (item: object) => {
    send("response.output_item.done", { output_index: output.length, item: { ...item, status: "completed" } });
    output.push(item);
  };
  if (text) {
    const item = { id: `msg_${id}`, type: "message", role: "assistant" };
    send("response.output_item.added", { output_index: 0, item: { ...item, content: [] } });
    for (const delta of piecesOf(text))
      send("response.output_text.delta", { item_id: item.id, output_index: 0, content_index: 0, delta });
    if (!stream) finish({ ...item, content: [{ type: "output_text", text, annotations: [] }] });
  }
  if (stream) return;
  for (const [index, { name, namespace, input }] of tools.entries()) {
    const called =
      typeof input === "string"
        ? { type: "custom_tool_call", input }
        : { type: "function_call", arguments: JSON.stringify(input) };
    const item = { id: `fc_${id}_${index}`, call_id: `call_${id}_${index}`, name, namespace, ...called };
    send("response.output_item.added", { output_index: output.length, item });
    finish(item);
  }
  const usage = {
    input_tokens: tokens.input,
    output_tokens: tokens.output,
    total_tokens: tokens.input + tokens.output,
  };
  const [status, incomplete_details] = cutOff ? ["incomplete", { reason: "max_output_tokens" }] : ["completed", null];
  send(`response.${status}`, { response: { ...whole, status, incomplete_details, output, usage } });
}
