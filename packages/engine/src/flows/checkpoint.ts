import type {
  Answer,
  ConfigProblem,
  FlowContext,
  Outcome,
  PlaybookFlow,
  Shape,
  WaitOption,
} from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import { mapOf, TEXT } from "../values/shape.js";

export interface CheckpointConfig {
  /** What to ask. */
  message?: string;
  /** The choices. Without any, the only one is `continue`. */
  options?: WaitOption[];
  /** The choice that `--autonomous`, the timeout and a bare `approve` take. */
  default?: string | string[];
  /** Allows several choices. `selected` is then a list. */
  multiSelect?: boolean;
  /** How long to wait before the default is taken. With no default, that is `CheckpointTimeout`. */
  timeout?: number;
  /** Insists on a person: neither `--autonomous` nor the timeout takes the default. */
  required?: boolean;
  /** Background that the person can ask to see. */
  context?: string;
  /** A title above the question. */
  header?: string;
  /** The title's style, such as `bold yellow`. */
  headerColor?: string;
}

const BY_DEFAULT: Answer = { decision: "approve" };

/** Waits for a person to approve, choose or reject. Its value is `{selected, hasTextInput, textInput}`. */
export class CheckpointFlow implements PlaybookFlow<CheckpointConfig> {
  static readonly primaryProperty = "message";
  static readonly properties = { timeout: "duration" } as const;
  static readonly does = { waits: "person" } as const;

  static check({ options, default: chosen = [] }: CheckpointConfig): ConfigProblem[] {
    if (!Array.isArray(options) || options.length === 0) return [];
    const keys = options.map((option) => String(option?.key));
    const defaults = [chosen].flat().map(String);
    if ([...keys, ...defaults].some((key) => key.includes("{{"))) return [];
    return defaults
      .filter((key) => !keys.includes(key))
      .map((key) => ({ ...unknownDefault(key, keys), at: ["default"] }));
  }

  static shapeOf(): Shape {
    return mapOf({ selected: {}, hasTextInput: { type: "boolean" }, textInput: TEXT });
  }

  async run(config: CheckpointConfig, flow: FlowContext): Promise<Outcome> {
    const { message = "Continue?", default: chosen, timeout, required, ...display } = config;
    const keys = config.options?.map(({ key }) => key) ?? [];
    const defaults = chosen === undefined ? undefined : [chosen].flat();
    const stray = keys.length > 0 ? defaults?.find((key) => !keys.includes(key)) : undefined;
    if (stray !== undefined) return flow.fail(unknownDefault(stray, keys));

    const expires = required === true || defaults === undefined;
    const answer = await flow.wait({
      ...display,
      kind: "approval",
      message,
      default: defaults,
      automatic: !required && (defaults !== undefined || keys.length === 0),
      ...(timeout === undefined ? {} : { until: flow.startedAt() + timeout, expires }),
    });

    if (answer === "cancelled") return { status: "cancelled" };
    if (answer === "due" && expires) {
      const guidance = "Resume the run to ask again.";
      return flow.fail({ code: "CheckpointTimeout", message: `Nobody answered in time: ${message}`, guidance });
    }
    const { decision, choices, comment, by } = answer === "due" ? BY_DEFAULT : answer;
    if (decision === "reject") {
      return flow.fail({
        code: "CheckpointRejected",
        message: `Rejected${by ? ` by ${by}` : ""}${comment ? `: ${comment}` : "."}`,
        guidance: "Redo the work, then resume the run to ask again.",
        metadata: { comment: comment ?? "", by: by ?? "" },
      });
    }
    const selected = choices ?? defaults ?? ["continue"];
    const text = comment ? { hasTextInput: true, textInput: comment } : { hasTextInput: false, textInput: "" };
    return { status: "completed", value: { selected: config.multiSelect ? selected : selected[0], ...text } };
  }
}

function unknownDefault(key: string, keys: string[]): { code: string; message: string; guidance: string } {
  return {
    code: "InvalidConfig",
    message: `The default "${key}" is not the key of an option.`,
    guidance: didYouMean(key, keys, `The keys are ${keys.join(", ")}.`),
  };
}
