import { posix, win32 } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { errorOf, render } from "../scope.js";

const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((list) => list.join(""));

test.each([
  ["docs/{{a}}.md", "guide/../intro", "docs/guide/../intro.md"],
  ["{{a}}/x", "../up", "../up/x"],
  ["../docs/{{a}}", "..x", "../docs/..x"],
  ["docs/${{ raw(a) }}", "../up", "docs/../up"],
])("the path %s takes %s", (text, a, path) => {
  expect(render(text, { a }, "path")).toBe(path);
});

test.each([
  ["docs/{{a}}", "../x"],
  ["docs/{{a}}", "..\\x"],
  ["docs/{{a}}{{a}}/x", "."],
  ["docs/.{{a}}", "./x"],
  ["docs/v{{a}}", "/../../x"],
  ["temp://{{a}}", "../etc"],
])("the path %s refuses %s", (text, a) => {
  expect(errorOf(() => render(text, { a }, "path")).code).toBe("PathEscape");
});

test("no values lead a path out of its folder", () => {
  const value = textOf(".", "..", "/", "\\", "x");
  const shapes = fc.constantFrom(
    "docs/{{a}}",
    "docs/{{a}}{{b}}",
    "docs/{{a}}/{{b}}",
    "docs/x{{a}}.{{b}}",
    "docs/.{{a}}./{{b}}",
  );
  const property = fc.property(shapes, value, value, (text, a, b) => {
    let path: string;
    try {
      path = render(text, { a, b }, "path");
    } catch (error) {
      return void expect(error.code).toBe("PathEscape");
    }
    expect(`${posix.resolve("/top", path)}/`).toMatch(/^\/top\/docs\//);
    expect(`${win32.resolve("C:\\top", path)}\\`).toMatch(/^C:\\top\\docs\\/);
  });
  fc.assert(property, { seed: 4, numRuns: 3000 });
});

test.each([
  ["https://a.test/{{a}}?q={{a}}#{{a}}", "x/y &#", "https://a.test/x%2Fy%20%26%23?q=x%2Fy%20%26%23#x%2Fy%20%26%23"],
  ["{{a}}/users", "http://a.test/v1", "http://a.test/v1/users"],
  ["https://{{a}}/x", "a.test:8080", "https://a.test:8080/x"],
  ["https://api-{{a}}.a.test", "dev", "https://api-dev.a.test"],
  ["http://localhost:{{a}}/", 80, "http://localhost:80/"],
  ["https://me:{{a}}@a.test/", "p@/", "https://me:p%40%2F@a.test/"],
  ["https://a.test/${{ raw(a) }}", "x/y?z", "https://a.test/x/y?z"],
])("the URL %s takes %s", (text, a, url) => {
  expect(render(text, { a }, "url")).toBe(url);
});

test.each([
  ["https://a.test{{a}}", ".b.test"],
  ["https://a.test{{a}}/x", "@b.test"],
  ["https://{{a}}.a.test/", "b.test/"],
  ["https://{{a}}/x", ""],
  ["http://a.test:{{a}}/", "1@b.test"],
  ["https://a.test/x/{{a}}/y", ".."],
  ["http{{a}}://a.test", "://b.test/"],
])("the URL %s refuses %j", (text, a) => {
  expect(errorOf(() => render(text, { a }, "url")).code).toBe("UrlEscape");
});

test("no values change a URL's host or structure", () => {
  const value = textOf(".", "/", "\\", "?", "#", "@", ":", "&", "=", "%2e", "x", " ", "\t", "é", "。");
  const property = fc.property(fc.oneof(fc.constant("x"), value), value, value, (a, b, c) => {
    let text: string;
    try {
      text = render("https://n{{a}}.a.test/v1/{{b}}/end?q={{c}}", { a, b, c }, "url");
    } catch (error) {
      return void expect(error.code).toBe("UrlEscape");
    }
    const url = new URL(text);
    expect(url.host).toMatch(/\.a\.test$/);
    expect(url.pathname.split("/").map(decodeURIComponent)).toEqual(["", "v1", b, "end"]);
    expect([...url.searchParams]).toEqual([["q", c]]);
  });
  fc.assert(property, { seed: 5, numRuns: 2000 });
});
