import type { Readers } from "@catalyst/project";
import { parsePlaybook } from "@catalyst/yaml";
import { decodeText, parseData } from "@catalyst/yaml/internal";

export const READERS: Readers = {
  decodeText,
  parseData,
  parsePlaybook,
  outlineMarkdown: async (text) => (await import("@catalyst/actions-ai/internal")).outlineMarkdown(text),
};
