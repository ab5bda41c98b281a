import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";

export interface TaskConfig {
  /** What is to be achieved. */
  goal: string;
  /** What to do for it, in order. */
  actions?: string[];
  /**
   * How often the task may be handed in with a gate failing.
   * @asType integer
   * @minimum 1
   * @default 3
   */
  attempts?: number;
}

/** Waits for an outside agent or a person to do a piece of work. Its gates decide whether it is done. Its value is `{note, by}`. */
export class TaskAction implements PlaybookAction<TaskConfig> {
  static readonly primaryProperty = "goal";
  static readonly agent = true;
  static readonly idempotent = true;

  readonly takesBigIntegers = true;

  async execute(
    { goal, actions = [] }: TaskConfig,
    { answer, feedback }: ActionContext,
  ): Promise<PlaybookActionResult> {
    if (!answer) {
      const lines = [goal.trim(), ...actions.map((action) => `- ${action}`)];
      if (feedback) lines.push("", `It was handed in, and is not done yet. ${feedback.message}`);
      return { wait: { kind: "task", message: lines.join("\n") } };
    }
    const { decision, comment = "", by = "" } = answer;
    if (decision === "approve") return { value: { note: comment, by } };
    const message = `The task was given up${comment ? `: ${comment}` : "."}`;
    throw new CatalystError(message, "TaskFailed", "Resume the run to offer it again.");
  }
}
