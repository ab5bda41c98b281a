import type { EffectCall, Host, ProcessOptions } from "@catalyst/definition";
import type { Declaration } from "./rules.js";

/** Who and where the user is, how text is shown, and where toolchains are. None of them holds a key. */
const PASSED_ON = new Set([
  ...["PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "LANGUAGE", "TZ", "CI", "CATALYST_RUN_ID"],
  ...["TERM", "COLORTERM", "NO_COLOR", "FORCE_COLOR", "SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"],
  ...["JAVA_HOME", "GOROOT", "GOPATH", "CARGO_HOME", "RUSTUP_HOME", "NVM_DIR", "VOLTA_HOME"],
  ...["PYENV_ROOT", "PYENV_VERSION", "VIRTUAL_ENV", "CONDA_PREFIX"],
]);

/** What a confined program gets: the short list, what its playbook names or sets, and what its action adds. */
export function environmentOf(
  host: Host,
  { context, authoredEnv }: EffectCall,
  { env = {}, cleanEnv, needs }: ProcessOptions,
  declarations: Declaration[],
): Record<string, string> {
  const whole = context.env;
  const named = new Set([...declarations.flatMap((one) => one.env), ...(needs?.env ?? []), ...(authoredEnv ?? [])]);
  const isPassedOn = (name: string): boolean => PASSED_ON.has(name) || name.startsWith("LC_") || named.has(name);
  // An action that builds a whole environment has copied the step's into it.
  const isOwn = (name: string, value: unknown): boolean =>
    !cleanEnv || isPassedOn(name) || (value !== whole[name] && value !== host.env[name]);
  const inherited = Object.entries(whole).filter(([name]) =>
    cleanEnv ? needs?.env?.includes(name) : isPassedOn(name),
  );
  const own = Object.entries(env).filter(([name, value]) => isOwn(name, value));
  const all = Object.entries(Object.fromEntries([...inherited, ...own]));
  return Object.fromEntries(all.filter((entry): entry is [string, string] => entry[1] !== undefined));
}
