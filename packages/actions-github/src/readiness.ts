import { isCatalystError } from "@catalyst/definition";
import type { GitHubContext } from "./context.js";
import { ALLOW_PULL_REQUESTS } from "./errors.js";
import { Repository, type Schemas, unlessHidden } from "./repository.js";

export interface Readiness {
  name: string;
  status: "ok" | "optional" | "problem";
  message: string;
}

const OWN_TOKEN = "CATALYST_TOKEN";

/** Whether the token and the repository will do for the workflow, which needs one of `keys` as a secret. */
export async function readinessOf(context: GitHubContext, keys: readonly string[]): Promise<Readiness[]> {
  try {
    return await examine(await Repository.open(context), keys);
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    return [{ name: "github", status: "problem", message: `${error.message} ${error.guidance}` }];
  }
}

async function examine(repository: Repository, keys: readonly string[]): Promise<Readiness[]> {
  const { api, path, fullName } = repository;
  const { permissions, has_issues } = await api.get<Schemas["full-repository"]>(path);
  const own = await api.list<{ name: string }>(`${path}/actions/secrets`).catch(unlessHidden);
  const inherited = own && (await api.list<{ name: string }>(`${path}/actions/organization-secrets`).catch(() => []));
  const secrets = own && [...own, ...(inherited ?? [])].map(({ name }) => name);
  const actions = await api.get<{ enabled: boolean }>(`${path}/actions/permissions`).catch(unlessHidden);
  const hasOwnToken = secrets?.includes(OWN_TOKEN);
  const mayOpen = hasOwnToken || (await repository.letsActionsOpenPulls());

  const finding = (name: string, holds: boolean | undefined, good: string, remedy: string): Readiness => {
    if (holds === undefined)
      return { name, status: "optional", message: `This token may not read that, so check it yourself. ${remedy}` };
    return { name, status: holds ? "ok" : "problem", message: holds ? good : remedy };
  };
  const key = keys.find((name) => secrets?.includes(name));
  const withoutOwnToken = `With the default token, checks on Catalyst's pull requests wait for a person to start them. For a token of your own, run "gh secret set ${OWN_TOKEN}".`;
  return [
    finding("token", permissions?.push, `may write to ${fullName}`, `It needs write access to ${fullName}.`),
    finding("issues", has_issues, "are switched on", "Switch them on in the repository's Settings > General."),
    finding(
      "actions",
      actions?.enabled,
      "are switched on",
      "Switch them on in the repository's Settings > Actions > General.",
    ),
    finding("pull requests", mayOpen, "the workflow may open them", ALLOW_PULL_REQUESTS),
    finding("agent's key", secrets && key !== undefined, `the secret ${key} is set`, `Run "gh secret set ${keys[0]}".`),
    { name: OWN_TOKEN, status: hasOwnToken ? "ok" : "optional", message: hasOwnToken ? "is set" : withoutOwnToken },
  ];
}
