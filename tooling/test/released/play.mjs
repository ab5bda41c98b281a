// What the recorder and the tests share, so that both releases are asked in the same way.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { ENV } from "./scenarios.mjs";

export const HERE = fileURLToPath(new URL(".", import.meta.url));
export const PROJECT = join(HERE, "project");
/** The folder of each recorded release. */
export const releases = () => readdirSync(HERE).filter((name) => /^\d/.test(name));

export function filesIn(folder) {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isFile()).map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}

/** A store's own `.gitignore` would keep its history and locks out of this repository. */
export const storedName = (file) => file.replace(/(^|\/)\.git(ignore|attributes)$/, "$1_git$2");
const realName = (file) => file.replace(/(^|\/)_git(ignore|attributes)$/, "$1.git$2");

/** A project in `base`, in which `cli` runs with an environment made from nothing. */
export function stage(base, cli) {
  const [root, home, remote] = ["project", "home", "remote.git"].map((name) => join(base, name));
  const env = { PATH: process.env.PATH, HOME: home, ...ENV };
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");
  const git = (cwd, args, input) => execFileSync("git", args, { cwd, env, input, stdio: "pipe" });
  const ran = () => (existsSync(join(root, "ran")) ? readFileSync(join(root, "ran"), "utf8") : "");

  function write(files) {
    for (const [file, text] of Object.entries(files)) {
      if (text === null) rmSync(join(root, file));
      else writeFileSync(join(root, file), text);
    }
  }

  function command(args) {
    const before = ran();
    const { status, stdout } = spawnSync(process.execPath, [cli, ...args, "--json"], {
      cwd: root,
      env,
      encoding: "utf8",
    });
    const json = stdout ? JSON.parse(stdout.replaceAll(root, "<project>"), withoutWording) : null;
    return { command: args.join(" "), exitCode: status, json, ran: ran().slice(before.length) };
  }

  return {
    root,
    remote,
    env,
    git,
    /** Gives what each command printed, and what its steps added to the file `ran`. */
    play: (entries) => entries.flatMap((entry) => (Array.isArray(entry) ? [command(entry)] : (write(entry) ?? []))),
    /** Puts a recorded run back, in another folder than the one where it began. */
    restore(recorded) {
      const exported = join(recorded, "remote.fast-export");
      if (existsSync(exported)) {
        git(base, ["init", "--bare", "-b", "main", remote]);
        git(remote, ["fast-import"], readFileSync(exported));
        git(base, ["clone", remote, root]);
        return;
      }
      cpSync(PROJECT, root, { recursive: true });
      for (const file of filesIn(join(recorded, "files"))) {
        const path = join(root, realName(file));
        mkdirSync(dirname(path), { recursive: true });
        cpSync(join(recorded, "files", file), path);
        // The lock of another machine is free only once it has not been touched for a while.
        utimesSync(path, 1e9, 1e9);
      }
    },
  };
}

/** Messages may be worded better in a later release. */
function withoutWording(key, value) {
  return ["guidance", "prompt"].includes(key) || (key === "message" && ("code" in this || this.kind !== "approval"))
    ? undefined
    : value;
}
