import type { IncomingMessage } from "node:http";
import type { Page, Visitor } from "../services.js";
import { Rejection, type Reply, unauthorized } from "./exchange.js";
import type { Handler } from "./listen.js";
import type { SignIn } from "./sign-in.js";
import type { Webhooks } from "./webhooks.js";

interface Parts {
  page: Page;
  signIn: SignIn;
  webhooks: Webhooks;
  github?(request: IncomingMessage): Promise<Reply>;
  visitorOf(login: string): Visitor;
}

export function createRoutes({ page, signIn, webhooks, github, visitorOf }: Parts): Handler {
  return async (request, response) => {
    const { method, url = "" } = request;
    const [path = ""] = url.split("?");
    if (method === "POST" && path === "/hooks/github") {
      if (github) return github(request);
      throw unauthorized("This server was started without GITHUB_WEBHOOK_SECRET.");
    }
    if (method === "POST" && path.startsWith("/hooks/"))
      return webhooks.take(decoded(path.slice("/hooks/".length)), request);
    if (method === "POST" && path === "/session") return signIn.open(request);
    if (method === "DELETE" && path === "/session") return signIn.close(request);
    const login = signIn.personOf(request);
    await page.handle(request, response, login === undefined ? undefined : visitorOf(login));
    return undefined;
  };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Rejection(400, "InvalidRequest", "The address is not well formed.");
  }
}
