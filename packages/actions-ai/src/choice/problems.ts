import type { ConfigProblem, Machine } from "@catalyst/definition";
import { didYouMean, stringifyJson } from "@catalyst/definition/kit";
import type { AcpChoice } from "../acp/launch.js";
import { claudeProblems } from "../claude/sdk.js";
import type { Job } from "../conversation/job.js";
import { providerProblems } from "../model/provider.js";
import { findProgram, placeOf } from "../presets/place.js";
import { installAdvice, PRESETS } from "../presets/presets.js";
import { priceOf } from "../pricing/prices.js";
import { type Choice, choicesFor, type Named } from "./choose.js";

const AGENT_TOOLS = [
  "Read",
  "Write",
  "Edit",
  "Grep",
  "Glob",
  "Bash",
  "WebFetch",
  "WebSearch",
  "AskUserQuestion",
  "Other",
];
const CLAUDE_EFFORTS = ["low", "medium", "high", "xhigh", "max"];
const HINT = { severity: "warning", hint: true } as const;

/** What keeps a step's agent or its fallbacks from doing the job as it is written. The config is as authored. */
export function problemsOf(named: Named, job: Job, machine: Machine): ConfigProblem[] {
  if (isComputed([named, named.via === "provider" && [job.model, job.tools]])) return [];
  const known = { ...job, tools: Array.isArray(job.tools) ? job.tools.filter((tool) => !isComputed(tool)) : [] };
  const fallback = isComputed(job.fallback) ? [] : job.fallback;
  const [own, ...others] = choicesFor(named, { ...known, fallback }, machine);
  return [
    ...problemsWith(own, machine),
    ...(fallback ?? []).flatMap(({ use, provider }, index): ConfigProblem[] =>
      use && provider
        ? [
            {
              code: "InvalidFallback",
              message: "A fallback has both use and provider.",
              guidance: "Keep one of them.",
              severity: "error",
              at: ["fallback", index],
            },
          ]
        : [],
    ),
    ...others.flatMap((other, index) =>
      problemsWith(other, machine).map(
        (problem): ConfigProblem => ({
          ...problem,
          message: `As a fallback: ${problem.message}`,
          at: problem.at && fallback && ["fallback", index],
          // The run may never need it.
          ...((problem.code === "MissingDependency" || !fallback) && { severity: "warning" }),
        }),
      ),
    ),
  ];
}

export function problemsWith(choice: Choice, machine: Machine): ConfigProblem[] {
  const { job } = choice;
  if (choice.via === "acp")
    return [...absence(choice, job, machine), ...misfits(choice, machine), ...budgetHints(choice, machine)];
  if (choice.via === "sdk") return [...claudeProblems(machine), ...effortProblems("Claude", job, CLAUDE_EFFORTS)];
  if (choice.via === "nobody") {
    const names = PRESETS.map(({ name }) => name).join(", ");
    const guidance = `Install one of ${names}: "catalyst doctor" says how. For any other, give the step a command, or set ai.agent in .xe/config.yaml.`;
    return [
      {
        code: "AgentCommandMissing",
        message: "This step names no agent to run, and none is installed and signed in.",
        guidance,
      },
    ];
  }
  const { name } = choice.provider;
  const efforts = { claude: CLAUDE_EFFORTS, gemini: ["minimal", "low", "medium", "high", "xhigh"] }[name];
  return [
    ...providerProblems(choice.provider, job.tools, machine),
    ...effortProblems(`The provider "${name}"`, job, efforts),
    ...(job.mcpServers ? [lacks(`The provider "${name}"`, "mcpServers")] : []),
  ];
}

function absence({ command: [program = ""], preset, given }: AcpChoice, job: Job, machine: Machine): ConfigProblem[] {
  const code = "MissingDependency";
  const place = placeOf(machine, job.env);
  // An earlier step may build a program that is given by its path.
  if (/[\\/]/.test(program) || isComputed(job.env?.PATH) || (given && job.env?.PATH)) return [];
  if (!findProgram(program, place.env)) {
    const guidance = preset?.command[0] === program ? installAdvice(preset) : "Install it, or correct the command.";
    return [{ code, message: `The agent "${program}" is not on the PATH.`, guidance }];
  }
  if (given || !preset || preset.maySignIn(place)) return [];
  return [{ code, message: `There is no sign-in or API key for ${preset.title}.`, guidance: preset.signIn }];
}

/** What the step asks for, and this agent does not have or cannot be held to. */
function misfits({ preset, given, job, unmapped, command }: Choice & AcpChoice, machine: Machine): ConfigProblem[] {
  const who = preset?.title ?? `The agent "${command[0]}"`;
  const problems = job.tools
    .filter((tool) => !AGENT_TOOLS.includes(tool) && !tool.startsWith("mcp__"))
    .map(
      (tool): ConfigProblem => ({
        code: "AIToolNotFound",
        message: tool.includes("(")
          ? `${who} cannot be held to the pattern "${tool}".`
          : `${who} has no tool "${tool}".`,
        guidance: didYouMean(
          tool,
          AGENT_TOOLS,
          `The tools are ${AGENT_TOOLS.join(", ")}. Only claude-prompt takes patterns.`,
        ),
        at: ["tools"],
        ...(given ? HINT : { severity: "error" }),
      }),
    );
  for (const key of preset?.lacks ?? []) if (job[key] !== undefined) problems.push(lacks(who, key));
  if (preset?.name === "claude" || preset?.name === "qwen") problems.push(...effortProblems(who, job, CLAUDE_EFFORTS));
  if (unmapped) {
    const guidance = `Set ai.models.${unmapped} in .xe/config.yaml.`;
    problems.push({
      code: "AIModelMissing",
      message: `No ${unmapped} model is set for ${preset?.title ?? command[0]}, so it uses its default.`,
      guidance,
      ...HINT,
    });
  }
  for (const message of (!given && preset?.caveats?.(placeOf(machine, job.env), job.tools)) || [])
    problems.push({
      code: "AgentCaveat",
      message,
      guidance: "Where that matters, use another agent, or take away the cause.",
      ...HINT,
    });
  return problems;
}

/** Says so where this agent's spending does not count against a budget in dollars. */
export function budgetHints({ preset, job }: Choice & AcpChoice, machine: Machine): ConfigProblem[] {
  if (!preset || preset.reportsCost || !machine.budgeted?.includes("usd")) return [];
  if (!preset.unpriced && priceOf(job.model, machine)) return [];
  const [message, guidance] = preset.unpriced
    ? [
        `${preset.title} does not report its cost, so the budget in dollars does not count its work.`,
        "Add a budget in tokens.",
      ]
    : [
        `The budget in dollars counts the work of ${preset.title} only on a model whose price is known.`,
        "Add a budget in tokens, or give the step a model that is in ai.prices.",
      ];
  return [{ code: "BudgetNotEnforced", message, guidance, ...HINT }];
}

function effortProblems(who: string, { effort }: Job, efforts: string[] | undefined): ConfigProblem[] {
  if (effort === undefined || !efforts || efforts.includes(effort) || isComputed(effort)) return [];
  const guidance = didYouMean(effort, efforts, `Use one of ${efforts.join(", ")}.`);
  return [
    {
      code: "AIOptionNotSupported",
      message: `${who} has no effort "${effort}".`,
      guidance,
      severity: "error",
      at: ["effort"],
    },
  ];
}

function lacks(who: string, key: string): ConfigProblem {
  const guidance =
    key === "system" ? "Put the text into the prompt, or use another agent." : "Leave it out, or use another agent.";
  return {
    code: "AIOptionNotSupported",
    message: `${who} has nothing for "${key}".`,
    guidance,
    severity: "error",
    at: [key],
  };
}

function isComputed(value: unknown): boolean {
  return /"[^"]*\{\{/.test(stringifyJson(value ?? null));
}
