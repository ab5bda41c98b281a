import { CatalystError, isCatalystError, textOf, usable } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";

/** Handlebars is loaded on first use. */
export async function renderDocument(template: string, data: Record<string, unknown>): Promise<string> {
  const { default: handlebars } = await import("handlebars");
  const instance = handlebars.create();
  joinAsText(instance as unknown as { JavaScriptCompiler: CompilerClass });
  instance.registerHelper("json", (value: unknown) => textOf([usable(value)]).slice(1, -1));
  // The built-in one prints to stdout, which belongs to `--json`.
  instance.unregisterHelper("log");
  try {
    // Saying no outright keeps Handlebars from warning on the console.
    const options = { allowProtoMethodsByDefault: false, allowProtoPropertiesByDefault: false };
    return instance.compile(template, { noEscape: true })(printable(data), options);
  } catch (error) {
    if (isCatalystError(error)) throw error;
    throw new CatalystError(
      `The template cannot be rendered: ${messageOf(error)}`,
      "TemplateInvalid",
      "It is read as Handlebars. Write \\{{ for literal braces.",
      error,
    );
  }
}

/** A copy whose lists and maps print as JSON, as they do in any other text. */
function printable(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const copy = Array.isArray(value)
    ? value.map(printable)
    : Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, printable(inner)]));
  return Object.defineProperty(copy, Symbol.toPrimitive, { value: () => textOf(value) });
}

/** The part of Handlebars' compiler API that its types leave out. */
type CompilerClass = new () => {
  compiler: CompilerClass;
  appendToBuffer(source: unknown, ...rest: unknown[]): unknown;
};

/** Without escaping, Handlebars joins neighbours with a bare `+`, which would add up `{{major}}{{minor}}`. */
function joinAsText(instance: { JavaScriptCompiler: CompilerClass }): void {
  class TextCompiler extends instance.JavaScriptCompiler {
    override compiler: CompilerClass = TextCompiler;

    override appendToBuffer(source: unknown, ...rest: unknown[]): unknown {
      return super.appendToBuffer(['("" + (', source, "))"], ...rest);
    }
  }
  instance.JavaScriptCompiler = TextCompiler;
}
