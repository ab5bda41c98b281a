import { DiagnosticsError, isCatalystError } from "@catalyst/definition";
import { type Drawable, toMermaid, toSvg } from "@catalyst/ui";
import { type Catalyst, createCatalyst } from "../compose/catalyst.js";
import { stdout } from "../terminal/io.js";

export async function graph(
  reference: string,
  { json, format }: { json?: boolean; format: "mermaid" | "svg" },
): Promise<number> {
  const subject = await find(await createCatalyst(), reference);
  const text = format === "svg" ? toSvg(subject) : toMermaid(subject);
  if (json) stdout.json({ format, graph: text });
  else stdout.line(text);
  return 0;
}

async function find(catalyst: Catalyst, reference: string): Promise<Drawable> {
  try {
    const loaded = await catalyst.loader.load(reference, { cwd: process.cwd() });
    const mistakes = loaded.diagnostics?.filter(({ severity }) => severity === "error") ?? [];
    if (mistakes.length > 0) throw new DiagnosticsError(mistakes);
    return { outline: await catalyst.outline(loaded) };
  } catch (error) {
    if (!isCatalystError(error) || error.code !== "PlaybookNotFound") throw error;
    return catalyst.report(reference, { values: false }).catch((other: unknown) => {
      throw isCatalystError(other) && other.code === "RunNotFound" ? error : other;
    });
  }
}
