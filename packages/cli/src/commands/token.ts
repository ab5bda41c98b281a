import { CatalystError } from "@catalyst/definition";
import { type TokenInfo, Tokens } from "@catalyst/serve";
import type { Catalyst } from "../compose/catalyst.js";
import { recordsOf } from "../compose/records.js";
import { formatTable, formatTime } from "../terminal/format.js";
import { printable, stderr, stdout } from "../terminal/io.js";
import { openForReading, openProject } from "./open.js";

interface TokenFlags {
  json?: boolean;
  person?: string;
  hook?: string;
}

const tokensOf = ({ root, store }: Catalyst): Promise<Tokens> => Tokens.open(recordsOf(root, store));
const holderOf = ({ person, hook }: TokenInfo): string => printable(person ?? `the hook of ${hook}`);

export async function createToken({ json, person, hook }: TokenFlags): Promise<number> {
  const holder = person !== undefined ? { person: person.replace(/^@/, "") } : hook !== undefined && { hook };
  if (!holder)
    throw new CatalystError("Whom is the token for?", "InvalidOption", "Add --person LOGIN or --hook PLAYBOOK.");
  const catalyst = await (hook === undefined ? openForReading() : openProject({}));
  if (hook !== undefined) await checkHook(catalyst, hook);
  const made = (await tokensOf(catalyst)).create(holder);
  if (json) stdout.json(made);
  else {
    stdout.line(made.token);
    stderr.line(`This token is for ${holderOf(made)}, and is not shown again. Its id is ${made.id}.`);
  }
  return 0;
}

async function checkHook({ loader }: Catalyst, name: string): Promise<void> {
  if (name === "github") {
    const guidance = "Those are signed with GITHUB_WEBHOOK_SECRET. Give the playbook another name.";
    throw new CatalystError("/hooks/github is for GitHub's events.", "InvalidOption", guidance);
  }
  const { playbook } = await loader.load(name);
  if (!playbook.triggers?.some(({ event }) => event.toLowerCase() === "webhook"))
    stderr.line(`${printable(name)} takes no delivery until it has "triggers: [{event: webhook}]".`);
}

export async function listTokens({ json }: TokenFlags): Promise<number> {
  const tokens = (await tokensOf(await openForReading())).list();
  const rows = tokens.map((token) => [token.id, holderOf(token), formatTime(Date.parse(token.created))]);
  if (json) stdout.json({ tokens });
  else if (tokens.length === 0) stdout.line('There are no tokens. Make one with "catalyst token create".');
  else stdout.line(formatTable([["ID", "FOR", "MADE"].map(stdout.colors.dim), ...rows]));
  return 0;
}

export async function revokeToken(id: string | undefined, { json, person, hook }: TokenFlags): Promise<number> {
  if ((id ?? person ?? hook) === undefined)
    throw new CatalystError("Which token?", "InvalidOption", "Give its id, --person LOGIN or --hook PLAYBOOK.");
  const revoked = (await tokensOf(await openForReading())).revoke({ id, person: person?.replace(/^@/, ""), hook });
  if (revoked.length === 0)
    throw new CatalystError("There is no such token.", "TokenNotFound", 'See "catalyst token list".');
  if (json) stdout.json({ revoked });
  else for (const token of revoked) stdout.line(`Revoked ${token.id}, which was for ${holderOf(token)}.`);
  return 0;
}
