import { spawnSync } from "node:child_process";
import { codeOf } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { BashAction } from "../../../src/bash/bash-action.js";
import { BUILTINS } from "../../../src/bash/flow/builtins.js";
import { check } from "../../step.js";

const hint = (code) => [{ code, severity: "warning", hint: true }];

test.each([
  'x={{v}}; eval "$x"',
  "echo {{v}} | bash",
  "node -e \"console.log('{{v}}')\"",
  "node -pe {{v}}",
  "python3 -c 'print(\"{{v}}\")'",
  "sudo -u app python3 - <<END\nprint('{{v}}')\nEND",
  "perl -pi -e 's/a/{{v}}/' file",
  "ruby -e 'puts \"{{v}}\"'",
  "awk -F , '$1 == \"{{v}}\"' file",
  "sed -i 's/a/{{v}}/' file",
  "sed -i '' -e 's/a/{{v}}/' file",
  "jq -r --arg a b '.{{v}}' file",
  "psql -c \"select '{{v}}'\"",
  'dir={{v}}; ssh -p 22 web "cd $dir"',
  "echo {{v}} | ssh web",
  "echo {{v}} | xargs -I % sh -c 'echo %'",
  "source <(echo {{v}})",
  "curl -fsS {{v}} | sudo bash",
  "cat > job.sh <<END\necho {{v}}\nEND\nchmod +x job.sh; ./job.sh",
  'job=$(mktemp); echo {{v}} > "$job"; python3 "$job"',
  'x={{v}}; docker exec -it web sh -c "ls $x"',
  "docker run --rm node node -e {{v}}",
  'x={{v}}; trap "rm $x" EXIT',
  "compgen -C {{v}} a",
  "PROMPT_COMMAND={{v}}",
  "su app -c {{v}}",
  "git rebase --exec {{v}} main",
  "echo {{v}} > >(bash)",
  "coproc bash; echo {{v}} >&${COPROC[1]}",
])("%j gets a hint that the value is code", async (script) => {
  expect(await check("bash", script)).toMatchObject(hint("ValueRunAsCode"));
});

test.each(['x={{v}}; "$x" build', "sudo {{v}}", "source {{v}}", 'run() { "$@"; }; run {{v}} a', "BASH_ENV={{v}} make"])(
  "%j gets a hint that the value names a program",
  async (script) => {
    expect(await check("bash", script)).toMatchObject(hint("ValueAsCommand"));
  },
);

test.each([
  "n=$(echo {{v}} | jq -r .count); echo $((n + 1))",
  'eval "n=$(printf %q "$(base64 -d <<< {{v}})")"; echo $((n))',
  "[[ $(tool count {{v}}) -gt 0 ]]",
  "source lib.sh; set -- {{v}}; echo ${table[$1]}",
  `${Array.from({ length: 20 }, (_, n) => `f${n}() { f${n + 1} "$1"; f${n + 1} "$1"; }`).join("; ")}; f0 {{v}}`,
])("%j gets a hint that the value cannot be followed", async (script) => {
  expect(await check("bash", script)).toMatchObject(hint("ValueNotFollowed"));
});

test.each([
  "node -e 'console.log(process.argv[1])' {{v}}",
  "V={{v}} node -e 'console.log(process.env.V)'",
  "echo {{v}} | python3 -c 'import sys; print(sys.stdin.read())'",
  "echo {{v}} | python3 -m json.tool",
  "python3 -m pytest -c {{v}}",
  "node build.js -e {{v}} <<< {{v}}",
  "bash deploy.sh -c x <<< {{v}}",
  "jq -n --arg v {{v}} '{v: $v}'",
  "sed -n 1p {{v}}; awk -F {{v}} '{print $1}' {{v}}",
  "echo node -e {{v}}; grep bash {{v}}; apt-get install perl {{v}}",
  "echo {{v}} | ssh web 'cat > note'",
  'ssh web "ls $(printf %q {{v}})"',
  'root={{v}}; "$root/build.sh"; PATH={{v}}:$PATH make',
  'echo "tag={{v}}" >> "$GITHUB_OUTPUT"; "$PYTHON" build.py',
  'sha=$(git rev-parse {{v}}); sed -i "s/x/$sha/" file',
  "n=$(git rev-list --count {{v}}); (( n > 0 )); age=$(( $(date +%s) - $(date -d {{v}} +%s) ))",
  "[[ $(jq length <<< {{v}}) -gt 0 && $(wc -l < {{v}}) -gt 0 ]]",
  'n=$(tool count {{v}}); [ "$n" -gt 0 ] && echo $((n - 1))',
  'dir=$(mktemp -d); trap \'rm -rf "$dir"\' EXIT; cp {{v}} "$dir"',
  "timeout {{v}} make; env A={{v}} make; sudo -u {{v}} make; command -v {{v}}",
  "find {{v}} -name '*.md' -exec wc -l {} +",
  "git commit -m {{v}}; docker run -e A={{v}} node npm test",
])("%j gets no hint", async (script) => {
  expect(await check("bash", script)).toEqual([]);
});

test("a placeholder in `env` gets its hint there", async () => {
  const env = { JOB: "{{job}}", MINE: "make", NOTE: "{{note}}" };
  const problems = await BashAction.check({ code: codeOf('eval "$JOB $MINE"; echo "$NOTE"'), env });
  expect(problems).toMatchObject([{ code: "ValueRunAsCode", hint: true, at: ["env", "JOB"] }]);
});

test("every builtin of this bash is accounted for", () => {
  const names = spawnSync("bash", ["-c", "compgen -b"], { encoding: "utf8" }).stdout.trim().split("\n");
  expect(names).toContain("declare");
  expect(names.filter((name) => !BUILTINS.has(name))).toEqual([]);
});
