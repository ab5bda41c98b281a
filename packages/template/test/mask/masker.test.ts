import fc from "fast-check";
import { expect, test } from "vitest";
import { templates } from "../scope.js";

const SECRET = 'p@ss "wörd"/+?>>~ 😀\\x';
const base64 = (text) => Buffer.from(text).toString("base64");
const wrap = (text, width, lineBreak) => text.replace(new RegExp(`.{${width}}`, "g"), `$&${lineBreak}`);

function maskerOf(...secrets) {
  const masker = templates.createMasker();
  for (const [index, secret] of secrets.entries()) masker.add(`s${index}`, secret);
  return masker;
}

const WRITERS = {
  clear: (secret) => secret,
  json: (secret) => JSON.stringify({ secret }),
  "json in json": (secret) => JSON.stringify(JSON.stringify(secret)),
  url: (secret) => `?a=${encodeURIComponent(secret)}`,
  form: (secret) => String(new URLSearchParams({ secret })),
  base64,
  "base64 after one byte": (secret) => base64(`a${secret}\n`),
  "base64 after two bytes": (secret) => base64(`ab${secret}cd`),
  "url-safe base64": (secret) => Buffer.from(`a${secret}`).toString("base64url"),
  "wrapped base64": (secret) => wrap(base64(`user:${secret}`), 7, "\n"),
  "wrapped and indented base64": (secret) => wrap(base64(`${secret}!`), 5, "\r\n  "),
};

test.each(Object.entries(WRITERS))("a secret is masked in %s", (_name, write) => {
  const masked = maskerOf(SECRET).mask(write(SECRET));
  expect(masked.split("***")).toHaveLength(2);
  // What is left is the writer's own, and at most the characters that the secret shares with its neighbours.
  expect(masked.replace(/\s|\*/g, "").length).toBeLessThanOrEqual(write("").replace(/\s/g, "").length + 4);
});

test("a secret that a command printed is masked without its line break", () => {
  expect(maskerOf("token123\n").mask(`Bearer token123, ${base64("token123")}`)).toBe("Bearer ***, ***");
});

test("secrets that overlap leave nothing of either", () => {
  expect(maskerOf("abcd", "cdef").mask("-abcdef-abcd")).toBe("-***-***");
});

test("blank secrets mask nothing, and an unknown one cannot be restored", () => {
  const masker = maskerOf("", " \n");
  expect([masker.empty, masker.mask("a b"), masker.restore("other")]).toEqual([true, "a b", undefined]);
});

test("a secret's earlier value stays masked, and is restored as it was", () => {
  const masker = maskerOf("first-key");
  masker.add("s0", "second-key");
  const restored = masker.find("first-key second-key").map(({ id, form }) => masker.restore(id, form));
  expect(restored).toEqual(["first-key", "second-key"]);
});

const secret = fc
  .oneof(
    fc.string({ unit: "grapheme", minLength: 6 }),
    fc.string({ unit: fc.constantFrom("a", "b", "\n"), minLength: 6 }),
  )
  .filter((text) => text.trim().length > 5);
const scenes = fc.array(secret, { minLength: 1, maxLength: 3 }).chain((secrets) => {
  const written = fc
    .tuple(fc.constantFrom(...Object.values(WRITERS)), fc.constantFrom(...secrets))
    .map(([write, each]) => write(each));
  return fc.tuple(
    fc.constant(secrets),
    fc.array(fc.oneof(written, fc.constantFrom("a", "b", "\n", " é"))).map((list) => list.join("")),
  );
});

test("a text is rebuilt exactly from its matches by another masker, and keeps no secret without them", () => {
  const property = fc.property(scenes, ([secrets, text]) => {
    const later = maskerOf(...secrets);
    let [rebuilt, kept, position] = ["", "", 0];
    for (const { start, end, id, form } of maskerOf(...secrets).find(text)) {
      expect(start).toBeGreaterThanOrEqual(position);
      rebuilt += text.slice(position, start) + later.restore(id, form);
      kept += `${text.slice(position, start)}\uFFFF`;
      position = end;
    }
    expect(rebuilt + text.slice(position)).toBe(text);
    for (const each of secrets) expect(kept + text.slice(position)).not.toContain(each);
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test("a stream is masked as the whole text is, wherever it is cut", () => {
  const property = fc.property(scenes, fc.integer({ min: 1, max: 30 }), ([secrets, text], size) => {
    const masker = maskerOf(...secrets);
    const [stream, bytes, output] = [masker.stream(), Buffer.from(text), []];
    for (let start = 0; start < bytes.length; start += size)
      output.push(stream.push(bytes.subarray(start, start + size)));
    expect(Buffer.concat([...output, stream.end()]).toString()).toBe(masker.mask(text));
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test("a stream holds back only what may begin a secret, learns of new ones, and keeps bytes that are not text", () => {
  const masker = templates.createMasker();
  const stream = masker.stream();
  masker.add("key", "hunter2");
  const push = (text) => Buffer.from(stream.push(Buffer.from(text, "latin1"))).toString("latin1");
  expect([push("\xff\x80: hun"), push("ter2!"), push("hunt"), push("!")]).toEqual(["\xff\x80: ", "***!", "", "hunt!"]);
});
