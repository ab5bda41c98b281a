import { exactNumber, isBigInteger } from "@catalyst/definition/kit";
import type { ScalarTagDefinition } from "js-yaml";

/** The documents in a YAML text. Integers keep their digits. */
export async function parseYaml(text: string): Promise<unknown[]> {
  const { CORE_SCHEMA, intCoreTag, loadAll, mergeTag } = await import("js-yaml");
  const integer: ScalarTagDefinition = {
    ...intCoreTag,
    resolve(source, ...rest) {
      const exact = exactNumber(source);
      return typeof exact === "bigint" ? exact : intCoreTag.resolve(source, ...rest);
    },
  };
  return loadAll(text, { schema: CORE_SCHEMA.withTags(mergeTag, integer) });
}

export async function stringifyYaml(value: unknown): Promise<string> {
  const { DUMP_SCHEMA, dump, intCoreTag } = await import("js-yaml");
  const usual = DUMP_SCHEMA.tags.find(({ tagName }) => tagName === intCoreTag.tagName) as ScalarTagDefinition;
  const schema = DUMP_SCHEMA.withTags({ ...usual, identify: (data) => isBigInteger(data) || usual.identify(data) });
  return dump(value, { schema, lineWidth: -1, noRefs: true });
}
