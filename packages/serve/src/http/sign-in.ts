import type { IncomingMessage } from "node:http";
import { type Holder, SESSION_SECONDS, type Tokens } from "../people/tokens.js";
import { bearerOf, headerOf, Rejection, type Reply, unauthorized } from "./exchange.js";

/** Tells who is asking. The address that a request comes from counts for nothing, since a proxy makes each look local. */
export class SignIn {
  /** Browsers share cookies between ports, so `cookie` is a name that no other project has. */
  constructor(
    private readonly tokens: Tokens,
    private readonly cookie: string,
  ) {}

  /** Undefined for nobody. Throws for a hook, and for a request that another site has made a browser send. */
  personOf(request: IncomingMessage): string | undefined {
    const token = bearerOf(request);
    if (token !== undefined) return onlyPerson(this.tokens.holderOf(token));
    const session = this.#sessionOf(request);
    const person = session === undefined ? undefined : onlyPerson(this.tokens.holderOfSession(session));
    // Another site can add no header without our leave. Origin would not do, since a proxy may rewrite Host.
    if (person !== undefined && request.method !== "GET" && headerOf(request, "x-catalyst") !== "page")
      throw new Rejection(403, "Forbidden", "Only the page itself may ask this.");
    return person;
  }

  /** `POST /session` exchanges a person's token for a cookie. */
  open(request: IncomingMessage): Reply {
    const token = bearerOf(request) ?? "";
    const login = onlyPerson(this.tokens.holderOf(token));
    if (login === undefined) throw unauthorized("That is no token of this project, or it has been revoked.");
    return [200, { login }, this.#cookie(request, this.tokens.openSession(token), SESSION_SECONDS)];
  }

  /** `DELETE /session` */
  close(request: IncomingMessage): Reply {
    if (this.personOf(request) === undefined) throw unauthorized("Nobody is signed in.");
    this.tokens.closeSession(this.#sessionOf(request) ?? "");
    return [200, {}, this.#cookie(request, "", 0)];
  }

  #sessionOf({ headers }: IncomingMessage): string | undefined {
    const start = `${this.cookie}=`;
    const pair = headers.cookie?.split(/; */).find((one) => one.startsWith(start));
    return pair?.slice(start.length);
  }

  /** It has no path, so that it holds wherever a proxy has put the page. */
  #cookie(request: IncomingMessage, value: string, seconds: number): Reply[2] {
    const overTls = [headerOf(request, "x-forwarded-proto"), request.headers.origin].some((text) =>
      text?.startsWith("https"),
    );
    const flags = `HttpOnly; SameSite=Lax${overTls ? "; Secure" : ""}`;
    return { "set-cookie": `${this.cookie}=${value}; Max-Age=${seconds}; ${flags}` };
  }
}

function onlyPerson(holder: Holder | undefined): string | undefined {
  if (holder?.hook !== undefined) throw new Rejection(403, "NotAllowed", "A hook's token can only start its playbook.");
  return holder?.person;
}
