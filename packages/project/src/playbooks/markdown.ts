import { basename } from "node:path";
import { type Diagnostic, DiagnosticsError, type LoadedPlaybook, type Playbook } from "@catalyst/definition";
import { isRecord, stringifyJson } from "@catalyst/definition/kit";
import type { ParsedData, Readers } from "../readers.js";

const OTHERS = "other-inputs";
const PLAYBOOK_KEYS = ["name", "description", "owner", "reviewers", "triggers", "inputs", "budget", "locks"];
const STEP_KEYS = ["tools", "model", "maxTurns", "attempts", "protect", "gates", "outputs", "mcpServers", "timeout"];

/** A Markdown playbook, as a playbook whose one step hands it to an agent. `parse` reads a playbook's JSON. */
export async function loadMarkdownPlaybook(
  bytes: Uint8Array,
  file: string,
  { decodeText, outlineMarkdown, parseData }: Readers,
  parse: (source: string) => LoadedPlaybook,
): Promise<LoadedPlaybook> {
  const text = decodeText(bytes);
  const { frontMatter = "", description, inputs } = await outlineMarkdown(text);
  const name = basename(file).replace(/\.md$/i, "");
  let front: ParsedData;
  try {
    front = parseData(frontMatter, { file });
  } catch (error) {
    if (!(error instanceof DiagnosticsError)) throw error;
    return { playbook: { name, steps: [] }, file, diagnostics: [...error.diagnostics] };
  }
  // Front matter serves other tools too, so keys that are not ours are no mistake.
  const pick = (keys: string[]): object =>
    Object.fromEntries(
      Object.entries(isRecord(front.value) ? front.value : {}).filter(
        ([key, value]) => keys.includes(key) && value !== null,
      ),
    );
  const step = { name: "follow", markdown: `./${basename(file).replaceAll("{{", "\\{{")}`, ...pick(STEP_KEYS) };
  const loaded = parse(stringifyJson({ name, description, inputs, ...pick(PLAYBOOK_KEYS), steps: [step] }));

  const playbook = loaded.playbook as Playbook;
  const declared = playbook.inputs ?? [];
  const values = declared.map((input) => stringifyJson(input.name)).map((key) => `${key}: get(${key}) ?? null`);
  const config = playbook.steps[0]?.config;
  if (isRecord(config)) config.inputs = `\${{ ({ ...get("${OTHERS}"), ${values.join(", ")} }) }}`;
  playbook.inputs = [
    ...declared,
    { name: OTHERS, type: "object", rest: true, description: "Any other input is passed on too." },
  ];
  playbook.steps.push({ action: "return", config: { result: "{{follow}}" } });

  const top = { file, line: 1, column: 1 };
  const diagnostics: Diagnostic[] =
    loaded.diagnostics?.map(({ severity, hint, code, message, guidance }) => ({
      severity,
      hint,
      code,
      message,
      guidance,
      ...top,
    })) ?? [];
  if (text.trim() === "")
    diagnostics.push({
      ...top,
      severity: "error",
      code: "EmptyPlaybook",
      message: "The file is empty.",
      guidance: "Write what the agent is to do.",
    });
  return {
    playbook,
    file,
    diagnostics,
    locate: (address) =>
      front.locate(address[0] === "steps" ? address.slice(address[2] === "config" ? 3 : 2) : address),
  };
}
