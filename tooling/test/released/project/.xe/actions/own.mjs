export class ShoutAction {
  static primaryProperty = "text";
  async execute({ text }) {
    return { value: text.toUpperCase() };
  }
}

export class TwiceFlow {
  static primaryProperty = "steps";
  static properties = { steps: "steps" };
  async run({ steps }, flow) {
    for (const key of ["0", "1"]) {
      const outcome = await flow.run(key, steps, { round: true });
      if (outcome.status !== "completed") return outcome;
    }
    return { status: "completed", value: "twice" };
  }
}
