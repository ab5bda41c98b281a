import type { Address, ConfigProblem } from "@catalyst/definition";

/** How Handlebars, Go's templates and Jinja open a condition or a loop. */
const BLOCK = /(?<![\\$])\{\{[-~]?\s*(?:#\w+|(?:if|range|with)(?=\s+[^\s}]))|\{%-?\s*(?:if|for)\b/;

/** A prompt has placeholders but no blocks, so the model would get such a block as it is written. */
export function foreignBlockHints(text: string, at: Address, where = "The prompt"): ConfigProblem[] {
  const [opening] = BLOCK.exec(text) ?? [];
  if (opening === undefined) return [];
  return [
    {
      code: "TemplateBlock",
      message: `${where} has "${opening}", which is not evaluated. The model gets it as it is.`,
      guidance: "Compute the text in the playbook, as in ${{ urgent ? 'Hurry.' : '' }} or ${{ files.join(', ') }}.",
      severity: "warning",
      hint: true,
      at,
    },
  ];
}
