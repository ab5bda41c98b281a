// A store in memory that can lose power.

/** Keeps one run. A crash keeps what was synced, and any part of the rest. */
export class Disk {
  lines = [];
  snapshot = "";
  /** Every line that was ever written, also those that a crash lost. */
  written = [];
  #events = [];
  #synced = 0;
  #writesLeft = Number.POSITIVE_INFINITY;
  #alive = false;

  /** `onCrash` is called once the journal has been cut. */
  constructor(random, StateError, onCrash) {
    Object.assign(this, { random, StateError, onCrash });
  }

  get alive() {
    return this.#alive;
  }

  crashAfter(writes) {
    this.#writesLeft = writes;
  }

  locks = { acquire: async () => {}, release: async () => {} };
  holder = async () => undefined;
  create = () => this.open();
  read = async () => ({ runId: "r", events: () => this.#events, logFile() {} });

  async open() {
    this.#alive = true;
    // What a command decides before its first step is synced, so that the judge knows that it took effect.
    let begun = false;
    const powered = () => {
      if (!this.#alive) throw new this.StateError("The power is off.", "Crashed");
    };
    return {
      ...(await this.read()),
      append: (event) => {
        if (this.#alive && begun && this.#writesLeft-- === 0) this.#crash();
        powered();
        this.lines.push(JSON.stringify(event));
        this.#events.push(JSON.parse(this.lines.at(-1)));
        this.written.push(this.lines.at(-1));
      },
      flush: async (sync) => {
        powered();
        if (sync || !begun) this.#synced = this.lines.length;
        begun = true;
      },
      saveSnapshot: async (state) => {
        this.snapshot = state;
      },
      receive: async () => {},
      onMessage() {},
      close: async () => {},
    };
  }

  #crash() {
    this.#alive = false;
    this.lines.length = this.#synced + this.random(this.lines.length - this.#synced + 1);
    this.#events.length = this.lines.length;
    this.#synced = this.lines.length;
    this.onCrash();
  }
}
