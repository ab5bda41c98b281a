import { randomBytes } from "node:crypto";
import { CatalystError, type Records } from "@catalyst/definition";
import { sha256 } from "../ids.js";

/** Whom a token is for: a person by login, or the hook of one playbook. */
export type Holder = { person: string; hook?: undefined } | { hook: string; person?: undefined };

/** `id` names a token, and is no secret. `created` is in ISO 8601. */
export type TokenInfo = Holder & { id: string; created: string };

interface Session {
  /** The hash of the token that it was given for. */
  token: string;
  expires: number;
}

export const SESSION_SECONDS = 30 * 86_400;
const LOGIN = /^[\p{L}\p{N}_][\p{L}\p{N}_.+@-]{0,99}$/u;

/** Tokens and sessions, of which only hashes are kept. Each is read at every request, so a revocation holds at once. */
export class Tokens {
  private constructor(
    private readonly tokens: Records,
    private readonly sessions: Records,
  ) {}

  static async open(records: (name: string) => Promise<Records>): Promise<Tokens> {
    return new Tokens(await records("tokens"), await records("sessions"));
  }

  create(holder: Holder): TokenInfo & { token: string } {
    if (holder.person !== undefined && !LOGIN.test(holder.person)) {
      const guidance = 'Use the name that "roles" knows the person by: letters, digits and "_.+@-".';
      throw new CatalystError(`${JSON.stringify(holder.person)} cannot be a login.`, "InvalidOption", guidance);
    }
    const token = `catalyst_${randomBytes(32).toString("base64url")}`;
    const info: TokenInfo = { id: sha256(token).slice(0, 12), ...holder, created: new Date().toISOString() };
    this.tokens.put(sha256(token), info);
    return { token, ...info };
  }

  /** Oldest first. */
  list(): TokenInfo[] {
    return this.#all()
      .map(([, info]) => info)
      .sort((a, b) => a.created.localeCompare(b.created));
  }

  /** Revokes a token by its id or its text, or all of one holder's, and ends their sessions. Gives those. */
  revoke({ id, person, hook }: { id?: string; person?: string; hook?: string }): TokenInfo[] {
    const found = this.#all().filter(
      ([key, info]) =>
        (id !== undefined && (info.id === id || key === sha256(id))) ||
        (person !== undefined && info.person?.toLowerCase() === person.toLowerCase()) ||
        (hook !== undefined && info.hook === hook),
    );
    // A file that is only removed could be back after a power cut.
    for (const [key] of found) this.tokens.put(key, null);
    return found.map(([, info]) => info);
  }

  holderOf(token: string): Holder | undefined {
    return this.tokens.get<TokenInfo | null>(sha256(token)) ?? undefined;
  }

  /** Gives what a browser keeps in the place of the token. */
  openSession(token: string): string {
    const session = randomBytes(32).toString("base64url");
    this.sessions.put(sha256(session), { token: sha256(token), expires: Date.now() + SESSION_SECONDS * 1000 });
    return session;
  }

  holderOfSession(session: string): Holder | undefined {
    const found = this.sessions.get<Session>(sha256(session));
    return found && found.expires > Date.now()
      ? (this.tokens.get<TokenInfo | null>(found.token) ?? undefined)
      : undefined;
  }

  closeSession(session: string): void {
    this.sessions.remove(sha256(session));
  }

  expireSessions(): Promise<void> {
    return this.sessions.expire(Date.now() - SESSION_SECONDS * 1000);
  }

  #all(): [key: string, info: TokenInfo][] {
    return this.tokens.keys().flatMap((key) => {
      const info = this.tokens.get<TokenInfo | null>(key);
      return info ? [[key, info] as [string, TokenInfo]] : [];
    });
  }
}
