import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CatalystError } from "@catalyst/definition";

const ACTION = `import { CatalystError, type PlaybookAction, type PlaybookActionResult } from "@catalyst/definition";

// This interface is the one source of the action's schema, its editor hints and its help.
export interface GreetConfig {
  /** Whom to greet. */
  who: string;
}

/** Makes a greeting. */
export class GreetAction implements PlaybookAction<GreetConfig> {
  static readonly primaryProperty = "who";
  static readonly readOnly = true;

  async execute({ who }: GreetConfig): Promise<PlaybookActionResult> {
    if (who.trim() === "") throw new CatalystError("There is nobody to greet.", "NobodyToGreet", "Give a name.");
    return { value: \`Hello, \${who}!\` };
  }
}
`;

/** Starts a package of actions in a folder. It overwrites nothing. */
export function initActionPackage(folder: string): { root: string; name: string; written: string[] } {
  const root = resolve(folder);
  const name =
    basename(root)
      .toLowerCase()
      .replace(/[^a-z\d.-]+/g, "-")
      .replace(/^[.-]+/, "") || "catalyst-actions";
  const files: Record<string, unknown> = {
    "package.json": {
      name,
      version: "0.1.0",
      type: "module",
      files: ["dist"],
      exports: { ".": { types: "./dist/index.d.ts", default: "./dist/index.js" } },
      scripts: { build: "catalyst-registry && tsc", prepack: "npm run build" },
      dependencies: { "@catalyst/definition": "^1.0.0" },
      devDependencies: { "@catalyst/registry": "^1.0.0", "@types/node": "^20.19.0", typescript: "^5.9.0" },
    },
    "tsconfig.json": {
      compilerOptions: {
        target: "ES2023",
        module: "NodeNext",
        strict: true,
        declaration: true,
        skipLibCheck: true,
        rootDir: "src",
        outDir: "dist",
      },
      include: ["src"],
    },
    ".gitignore": "node_modules/\ndist/\nsrc/generated/\n",
    "src/index.ts": 'export { ACTION_REGISTRY } from "./generated/action-registry.js";\n',
    "src/greet-action.ts": ACTION,
  };
  const present = Object.keys(files).find((file) => file !== ".gitignore" && existsSync(join(root, file)));
  if (present)
    throw new CatalystError(
      `${join(folder, present)} is already there.`,
      "FolderInUse",
      "Name a new folder: --action-package my-actions.",
    );

  const written = Object.keys(files).filter((file) => !existsSync(join(root, file)));
  for (const file of written) {
    const content = files[file];
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
  return { root, name, written };
}
