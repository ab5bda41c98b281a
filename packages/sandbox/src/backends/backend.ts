import type { Layout } from "../files/layout.js";
import type { Scratch } from "../files/scratch.js";
import type { Network } from "../network/gateway.js";

export interface Availability {
  available: boolean;
  /** Which sandbox there is, or why there is none. */
  message: string;
  /** How to get one. Empty if there is one. */
  guidance: string;
}

export interface Request {
  layout: Layout;
  scratch: Scratch;
  network: Network;
  cwd: string;
  env: Record<string, string>;
  /** The program is given descriptor 3. */
  hasChannel: boolean;
}

export interface Launch {
  /** They run the program and the arguments that follow them. */
  words: string[];
  /** The whole environment to run them with. */
  env: Record<string, string>;
  /** The sandbox does not end what the program leaves running, so the host has to. */
  stopsLeftovers?: boolean;
  close(): void;
}

/** One of the system's ways to confine a program. */
export interface Backend {
  prepare(request: Request): Promise<Launch>;
}

export type Found = Availability & { backend?: Backend };
