import { type Out, printable } from "./io.js";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const REDRAW_EVERY = 100;

/** The lines at the foot of a terminal that are redrawn in place. Clear it before any other output. */
export class LiveArea {
  #drawn = 0;
  #frame = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly out: Out,
    private readonly render: () => string[],
  ) {}

  start(): void {
    this.#timer ??= setInterval(() => this.#draw(), REDRAW_EVERY).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.clear();
  }

  /** The next redraw brings it back. */
  clear(): void {
    if (this.#drawn > 0) this.out.write(`\x1b[${this.#drawn}A\r\x1b[J`);
    this.#drawn = 0;
  }

  #draw(): void {
    const { columns, rows } = this.out.stream;
    const spinner = this.out.colors.cyan(FRAMES[this.#frame++ % FRAMES.length]);
    const all = this.render();
    const room = Math.max(1, Math.min(10, (rows || 24) - 2));
    const lines = all.length > room ? [...all.slice(0, room - 1), `and ${all.length - room + 1} more`] : all;
    // With wrapping off, a line of wide characters is still one row.
    const text = lines.map((line) => `${spinner} ${printable(line).slice(0, (columns || 80) - 3)}\n`).join("");
    this.clear();
    this.out.write(`\x1b[?7l${text}\x1b[?7h`);
    this.#drawn = lines.length;
  }
}
