import { createHmac, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { isRecord } from "@catalyst/definition/kit";
import { sha256 } from "../ids.js";
import type { GitHubEvents } from "../starts/github-events.js";
import { headerOf, jsonOf, Rejection, type Reply, readBody, unauthorized } from "./exchange.js";
import type { Intake } from "./intake.js";

/** GitHub counts a delivery as failed after ten seconds. */
const LONGEST_REPLY = 5000;

/** `POST /hooks/github`. Only the server that `leads` acts on events. Any other just stores them. */
export async function takeGitHubEvent(
  request: IncomingMessage,
  { secret, events, intake, leads }: { secret: string; events: GitHubEvents; intake: Intake; leads(): boolean },
): Promise<Reply> {
  const [, signature] = /^sha256=([0-9a-f]{64})$/i.exec(headerOf(request, "x-hub-signature-256") ?? "") ?? [];
  if (signature === undefined) throw unauthorized("The delivery has no X-Hub-Signature-256.");
  const body = await readBody(request, intake.maxBytes);
  if (!timingSafeEqual(Buffer.from(signature, "hex"), createHmac("sha256", secret).update(body).digest()))
    throw unauthorized("The signature was not made with this server's secret.");

  const name = headerOf(request, "x-github-event") ?? "";
  // No webhook has the name `schedule`, which would start playbooks without asking who sent it.
  if (!/^[a-z_]{1,60}$/.test(name) || name === "schedule")
    throw new Rejection(400, "InvalidRequest", "X-GitHub-Event does not name an event.");
  const isForm = request.headers["content-type"]?.startsWith("application/x-www-form-urlencoded");
  const payload = jsonOf(isForm ? Buffer.from(new URLSearchParams(body.toString()).get("payload") ?? "") : body);
  if (!isRecord(payload)) throw new Rejection(400, "InvalidRequest", "The payload is not a JSON object.");
  if (name === "ping") return [200, { ignored: true }];

  const delivery = headerOf(request, "x-github-delivery") ?? sha256(body);
  const key = await intake.admit("/github", async () => events.keep(name, delivery, payload));
  if (key === undefined) return [200, { duplicate: true }];
  if (leads()) await Promise.race([events.handle(key), sleep(LONGEST_REPLY, undefined, { ref: false })]);
  return [202, { duplicate: false }];
}
