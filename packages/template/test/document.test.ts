import { unusableValue } from "@catalyst/definition";
import { expect, test } from "vitest";
import { templates } from "./scope.js";

const { renderDocument } = templates;

test("a document has loops and conditions, and its values stay as they are", async () => {
  const template = "{{#each items}}\n- {{name}}{{#if done}} ✓{{/if}}\n{{/each}}\n{{feature-name}}";
  const data = { items: [{ name: "<a> & 'b'", done: true }, { name: "{{items}}" }], "feature-name": "x" };
  expect(await renderDocument(template, data)).toBe("- <a> & 'b' ✓\n- {{items}}\nx");
});

test("numbers side by side are not added up", async () => {
  expect(await renderDocument("{{a}}{{b}}", { a: 1, b: 2 })).toBe("12");
  expect(await renderDocument("{{#if a}}{{a}}{{b}}{{/if}}", { a: 1, b: 2 })).toBe("12");
});

test("lists and maps print as JSON, and prototypes not at all", async () => {
  const data = { list: [1], map: { a: "b" }, text: 'a"' };
  expect(await renderDocument("{{list}} {{map}} {{json text}}{{map.constructor}}", data)).toBe('[1] {"a":"b"} "a\\""');
});

test("a broken template and an unusable value are clear errors", async () => {
  await expect(renderDocument("{{#if a}}", {})).rejects.toMatchObject({ code: "TemplateInvalid" });
  await expect(renderDocument("{{a}}", { a: unusableValue("ValueTooLarge", "", "") })).rejects.toMatchObject({
    code: "ValueTooLarge",
  });
});
