import { CatalystError } from "@catalyst/definition";

/** Who may do what in one repository. */
export interface RepositoryAccess {
  /** `owner/name` */
  readonly fullName: string;
  /** Whether a person has at least this permission, such as `write`. */
  permits(login: string, least: string): Promise<boolean>;
  /** `team` is `organization/slug`. */
  isInTeam(login: string, team: string): Promise<boolean>;
}

export interface AccessRule {
  /** Roles, logins and `organization/team`s. With none, `permission` decides. */
  allowed?: string[];
  /** Who holds each role. */
  roles?: Record<string, string[]>;
  /** Apps that count as having `permission`. GitHub gives an app none, and ends its login in `[bot]`. */
  apps?: string[];
  /** @default "write" */
  permission?: string;
}

/** Does the work if the person is allowed to, and otherwise throws `NotAllowed`. */
export async function executeIfAllowed<T>(
  repository: RepositoryAccess,
  login: string,
  rule: AccessRule,
  work: () => Promise<T>,
): Promise<T> {
  const { allowed = [], roles = {}, apps = [], permission = "write" } = rule;
  const is = async (name: string): Promise<boolean> => {
    const plain = name.replace(/^@/, "");
    return plain.includes("/") ? repository.isInTeam(login, plain) : plain.toLowerCase() === login.toLowerCase();
  };
  const isNamedApp = apps.some((app) => app.toLowerCase().replace(/(\[bot\])?$/, "[bot]") === login.toLowerCase());
  if (allowed.length === 0 && (isNamedApp || (await repository.permits(login, permission)))) return work();
  for (const name of allowed) {
    const holders = Object.entries(roles).find(([role]) => role.toLowerCase() === name.toLowerCase())?.[1];
    for (const holder of holders ?? []) if (await is(holder)) return work();
    // A role that nobody was given, such as Architect, is also some stranger's login.
    if (!holders && (await is(name)) && (/[@/]|\[bot\]$/.test(name) || (await repository.permits(login, "write"))))
      return work();
  }
  const lack =
    allowed.length > 0
      ? `is not among ${allowed.join(", ")}`
      : login.endsWith("[bot]")
        ? 'is an app that "triggers.apps" does not name'
        : `lacks ${permission} permission on ${repository.fullName}`;
  throw new CatalystError(
    `${login || "An unknown sender"} ${lack}.`,
    "NotAllowed",
    'See "roles" and "triggers" in .xe/config.yaml.',
  );
}
