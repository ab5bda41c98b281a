import { expect, test } from "vitest";
import { workbench } from "../workbench.js";

const gathering = (start: string, step: string, rounds: number) => `secrets: [TOKEN]
steps:
  - { var: all, value: ${start} }
  - name: gather
    index: n
    max: ${rounds}
    until: n === ${rounds - 1}
    loop:
      - { name: add, var: all, value: "\${{ ${step} }}" }
      - { checkpoint: Go?, when: n === ${rounds - 20} }
  - checkpoint: Done?
  - { see: "{{all}}" }`;

const TOKEN = "k7Hq2mXv9Lp4Rt8w";
const numbers = (count: number) => [...Array(count).keys()];
const WORDS = "a line that is long enough to count ";

async function gathered(start: string, step: string, rounds: number, more = async (_bench) => {}) {
  let seen: unknown;
  const execute = async (config) => {
    seen = config.it;
    return {};
  };
  const bench = workbench(gathering(start, step, rounds), { env: { TOKEN } }).add("see", {
    execute,
    primaryProperty: "it",
  });
  await bench.run();
  await bench.approve();
  await more(bench);
  expect((await bench.approve()).status).toBe("completed");
  return { seen, journal: await bench.journal(), bench };
}

test.each([
  ["a list", "[]", `[...all, '${WORDS}' + n]`, (n) => numbers(n).map((at) => WORDS + at)],
  [
    "a text",
    "''",
    `all + '${WORDS}' + n`,
    (n) =>
      numbers(n)
        .map((at) => WORDS + at)
        .join(""),
  ],
  [
    "a map",
    "{}",
    `({ ...all, ['key' + n]: '${WORDS}' })`,
    (n) => Object.fromEntries(numbers(n).map((at) => [`key${at}`, WORDS])),
  ],
  [
    "a list with a secret",
    "[]",
    "[...all, n === 50 ? TOKEN : n]",
    (n) => numbers(n).map((at) => (at === 50 ? TOKEN : at)),
  ],
])(
  "%s that grows in a loop is whole after a resume, and five times the rounds take about five times the room",
  async (_what, start, step, expected) => {
    const [few, many] = [await gathered(start, step, 120), await gathered(start, step, 600)];
    expect([few.seen, many.seen]).toEqual([expected(120), expected(600)]);
    expect(many.journal.length / few.journal.length).toBeLessThan(6);
    expect(many.journal).not.toContain(TOKEN);
    const reported = (await few.bench.report()).steps.find(({ path }) => path === "gather/110/add").value;
    expect(JSON.stringify(reported)).toBe(JSON.stringify(expected(111)).replace(TOKEN, "***"));
  },
);

test("a long list that is changed at its start, or shrinks, is not taken for one that grew", async () => {
  const step = "n % 50 === 49 ? all.slice(1) : n % 50 === 48 ? [n, ...all] : [...all, n]";
  const expected = numbers(200).filter((n) => n % 50 < 48);
  expect((await gathered("[]", step, 200)).seen).toEqual(expected);
});

test("--from in the middle of the loop goes on from the list as it was there", async () => {
  const again = async (bench) => {
    await bench.resume({ from: "gather/60/add" });
    await bench.approve();
  };
  expect((await gathered("[]", "[...all, n]", 120, again)).seen).toEqual(numbers(120));
});
