// The effects of the random playbooks, which note all that is done to them.
import { setImmediate as turn } from "node:timers/promises";
import { WORDS } from "./playbooks.mjs";

export class World {
  /** Each effect that took place, once, however often it was asked for again with good reason. */
  calls = [];
  faults = [];
  /** Every text that a secret has had. */
  secrets = new Set();
  /** The steps that a person has told to run again. */
  retried = new Set();
  /** By step, the calls whose results no journal has. */
  #lost = new Map();
  /** The calls since the last crash. */
  #recent = [];
  #version = 0;

  constructor(random, disk, CatalystError) {
    Object.assign(this, { random, disk, CatalystError });
    this.wordy = random(2) === 0;
    this.changeSecrets();
  }

  changeSecrets() {
    const version = this.#version++;
    const word = () => WORDS[this.random(WORDS.length)];
    this.token = this.wordy ? word() : `hush-T0ken-${version}x`;
    this.vault = { word: word(), count: String(5 + (version % 3)), key: `hush-K3y-${version}x` };
    for (const text of [this.token, ...Object.values(this.vault)]) this.secrets.add(text);
  }

  /** Finds the calls that the cut journal no longer has a result for. */
  crashed() {
    const { lines } = this.disk;
    const made = this.#recent.splice(0);
    const lost = made.filter((call, at) => {
      const result = `{"type":"result","path":${JSON.stringify(call.step)}`;
      const next = made.slice(at + 1).find(({ step }) => step === call.step);
      return !lines.slice(call.line, next?.line).some((line) => line.startsWith(result));
    });
    for (const call of lost.reverse()) this.#lost.set(call.step, [call, ...(this.#lost.get(call.step) ?? [])]);
  }

  /** The actions, for a project in `root`. */
  actions(root) {
    const execute =
      (repeatable) =>
      async (config, { step, idempotencyKey: key }) => {
        if (!this.disk.alive) throw new Error("The power is off.");
        if (config.at === "added") return {};
        let call = this.#lost.get(step)?.shift();
        if (call && !repeatable && !this.retried.delete(step)) this.faults.push(`${config.at} ran again unasked.`);
        if (!call) {
          this.retried.delete(step);
          const times = this.calls.filter(({ at }) => at === config.at).length;
          const fails = config.fails === "always" || (config.fails === "odd" && times % 2 === 0);
          call = { ...config, fails, step, key, root };
          this.calls.push(call);
        }
        return this.#answer(call, config);
      };
    const recover = async (config, { step, idempotencyKey }) => {
      if (!this.disk.alive) throw new Error("The power is off.");
      const lost = this.#lost.get(step);
      return lost?.[0]?.key === idempotencyKey ? this.#answer(lost.shift(), config) : undefined;
    };
    const vault = async () => ({ value: { ...this.vault, headers: { left: this.vault.count } } });
    return {
      once: { setsVariables: false, execute: execute(false) },
      again: { setsVariables: false, idempotent: true, execute: execute(true) },
      traced: { setsVariables: false, execute: execute(false), recover },
      vault: { setsVariables: false, execute: vault },
    };
  }

  async #answer(call, { input, gives }) {
    this.#recent.push(Object.assign(call, { line: this.disk.lines.length }));
    for (let turns = this.random(3); turns > 0; turns--) await turn();
    return call.fails
      ? { error: new this.CatalystError("It failed.", "Failed") }
      : { value: gives === "echo" ? input : gives };
  }
}
