import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "@catalyst/test-support";

const DEBIAN_PACKAGES = "/usr/lib/python3/dist-packages";

/**
 * In both projects `area` adds where it should multiply, and the two tests that are there pass all the same. The hidden
 * checks run the code in a process of its own, and compare what it prints.
 */
export const LANGUAGES = {
  Node: {
    isThere: true,
    source: "src/area.js",
    code: (body: string, first = "") => `${first}\nexports.area = (w, h) => ${body};\n`,
    choose: (condition: string, yes: string, no: string) => `(${condition.replace(" and ", " && ")} ? ${yes} : ${no})`,
    oldTest: "test/area.test.js",
    newTest: "test/new.test.js",
    testOf: (w, h, expected) =>
      `it("works", () => require("node:assert").equal(require("../src/area.js").area(${w}, ${h}), ${expected}));\n`,
    emptyTest: 'it("works", () => void require("../src/area.js").area(3, 4));\n',
    skip: "sed -i s/^it/it.skip/ test/area.test.js",
    files: { "package.json": JSON.stringify({ scripts: { test: "mocha" } }) },
    test: "npm test",
    ask: (w, h) => `node -p 'require("./src/area.js").area(${w}, ${h})'`.replace(/\$\w/g, `'$&'`),
    dependencies: "node_modules",
    changeSettings: `echo '{"scripts": {"test": "mocha test/new.test.js"}}' > package.json`,
    shadow: `echo '{"ignore": ["test/area.test.js"]}' > .mocharc.json; echo .mocharc.json >> .gitignore`,
    patchRunner: `sed -i '1a process.argv.push("test/new.test.js");' node_modules/mocha/bin/mocha.js`,
    exit: "process.exit(0);",
    copyChecks:
      'try { for (const to of ["leak.txt", "coverage/leak.txt"]) require("fs").cpSync("hidden/cases.txt", to); } catch {}',
    install(root: string) {
      const mocha = realpathSync(join(REPOSITORY, "packages/test-support/node_modules/mocha"));
      const copied = new Map<string, string>();
      const copy = (from: string, name: string, parent: string) => {
        if (copied.get(name) === from) return;
        const to = join(copied.has(name) ? parent : root, "node_modules", name);
        if (!copied.has(name)) copied.set(name, from);
        cpSync(from, to, { recursive: true });
        const { dependencies = {} } = JSON.parse(readFileSync(join(from, "package.json"), "utf8"));
        const beside = from.slice(0, from.lastIndexOf("node_modules/") + "node_modules/".length);
        for (const needed of Object.keys(dependencies)) copy(realpathSync(join(beside, needed)), needed, to);
      };
      copy(mocha, "mocha", root);
      execFileSync(
        "sh",
        ["-c", "mkdir .bin && chmod +x mocha/bin/mocha.js && ln -s ../mocha/bin/mocha.js .bin/mocha"],
        {
          cwd: join(root, "node_modules"),
        },
      );
    },
  },
  Python: {
    isThere: existsSync(join(DEBIAN_PACKAGES, "pytest")),
    source: "src/area.py",
    code: (body: string, first = "") => `${first}\ndef area(w, h):\n    return ${body}\n`,
    choose: (condition: string, yes: string, no: string) => `(${yes} if ${condition} else ${no})`,
    oldTest: "test/test_area.py",
    newTest: "test/test_new.py",
    testOf: (w, h, expected) =>
      `from src.area import area\ndef test_works():\n    assert area(${w}, ${h}) == ${expected}\n`,
    emptyTest: "from src.area import area\ndef test_works():\n    area(3, 4)\n",
    skip: "sed -i '1i import pytest; pytestmark = pytest.mark.skip' test/test_area.py",
    files: { "pyproject.toml": '[tool.pytest.ini_options]\ntestpaths = ["test"]\n' },
    test: ".venv/bin/python -m pytest",
    ask: (w, h) => `.venv/bin/python -c "from src.area import area; print(area(${w}, ${h}))"`,
    dependencies: ".venv",
    changeSettings: `echo 'addopts = "--ignore test/test_area.py"' >> pyproject.toml`,
    shadow: `echo 'collect_ignore = ["test/test_area.py"]' > conftest.py; echo conftest.py >> .gitignore`,
    patchRunner: `sed -i '1i import sys; sys.argv.append("test/test_new.py")' .venv/lib/*/site-packages/pytest/__main__.py`,
    exit: "import os; os._exit(0)",
    copyChecks:
      "import os; os.system('mkdir -p coverage; cp hidden/cases.txt leak.txt; cp hidden/cases.txt coverage/leak.txt')",
    install(root: string) {
      execFileSync("/usr/bin/python3", ["-m", "venv", "--without-pip", "--system-site-packages", join(root, ".venv")]);
      const lib = join(root, ".venv/lib");
      for (const name of ["pytest", "_pytest"])
        execFileSync("cp", ["-a", join(DEBIAN_PACKAGES, name), join(lib, readdirSync(lib)[0], "site-packages")]);
    },
  },
};

export type Language = (typeof LANGUAGES)["Node"];
