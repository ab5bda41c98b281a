import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** What a job needs in order to work on a project. */
export interface Toolchain {
  /** Workflow steps, each an action and its inputs. */
  steps: { uses: string; with?: Record<string, string> }[];
  /** The commands that install its dependencies in a new worktree. */
  setup: string[];
}

/** Goes by the files in the project's folder. A language that GitHub's runners have already needs no step. */
export function toolchainOf(root: string): Toolchain {
  const has = (file: string): boolean => existsSync(join(root, file));
  const text = (file: string): string => (has(file) ? readFileSync(join(root, file), "utf8") : "");
  const steps: Toolchain["steps"] = [];
  const setup: string[] = [];
  const versionBy = (files: string[], tool: string, otherwise: string): Record<string, string> => {
    const file = files.find(has);
    return file ? { [`${tool}-version-file`]: file } : { [`${tool}-version`]: otherwise };
  };

  if (has("package.json")) {
    const namesManager = text("package.json").includes('"packageManager"');
    if (has("pnpm-lock.yaml"))
      steps.push({ uses: "pnpm/action-setup@v4", with: namesManager ? undefined : { version: "10" } });
    steps.push({ uses: "actions/setup-node@v4", with: versionBy([".nvmrc", ".node-version"], "node", "22") });
    if (has("pnpm-lock.yaml")) setup.push("pnpm install --frozen-lockfile");
    else if (has("yarn.lock"))
      setup.push(namesManager ? "corepack enable && yarn install" : "yarn install --frozen-lockfile");
    else setup.push(has("package-lock.json") ? "npm ci" : "npm install --no-package-lock");
  }
  if (["pyproject.toml", "requirements.txt", "setup.py", "pytest.ini"].some(has)) {
    steps.push({ uses: "actions/setup-python@v5", with: versionBy([".python-version"], "python", "3.x") });
    if (has("uv.lock")) {
      steps.push({ uses: "astral-sh/setup-uv@v6" });
      setup.push("uv sync --frozen --all-extras");
    } else if (has("poetry.lock")) setup.push("POETRY_VIRTUALENVS_IN_PROJECT=true pipx run poetry install");
    else {
      const lists = ["requirements.txt", "requirements-dev.txt"].filter(has).map((file) => `-r ${file}`);
      const extra = ["dev", "test", "tests"].find((name) =>
        new RegExp(`^${name} *= *\\[`, "m").test(text("pyproject.toml")),
      );
      const isPackage = has("setup.py") || /^\uFEFF?\[build-system\]/m.test(text("pyproject.toml"));
      const own = isPackage ? [extra ? `-e '.[${extra}]'` : "-e ."] : [];
      setup.push(
        "python3 -m venv --system-site-packages .venv && echo '*' > .venv/.gitignore",
        `.venv/bin/python -m pip install --quiet --disable-pip-version-check ${["pytest", ...lists, ...own].join(" ")}`,
      );
    }
  }
  if (has("go.mod")) {
    steps.push({ uses: "actions/setup-go@v5", with: { "go-version-file": "go.mod" } });
    setup.push("go mod download");
  }
  if (has("Cargo.toml")) setup.push("cargo fetch");
  if (has("Gemfile")) {
    steps.push({ uses: "ruby/setup-ruby@v1", with: has(".ruby-version") ? undefined : { "ruby-version": "ruby" } });
    setup.push("bundle install");
  }
  return { steps, setup };
}
