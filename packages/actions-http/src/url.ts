import { CatalystError, type ConfigProblem } from "@catalyst/definition";

const CODE = "HttpInvalidUrl";
const BEGIN_WITH_SCHEME = 'Begin it with "https://" or "http://".';

export function parseUrl(written: string): URL {
  // A command's output ends in a line break, which is no part of the address.
  const text = written.trim();
  if (/[\t\r\n]/.test(text)) {
    const guidance = "Keep it on one line. In YAML, `|` keeps line breaks.";
    throw new CatalystError(`${quoted(text)} has a line break or a tab in it.`, CODE, guidance);
  }
  // A URL parser would turn a backslash before the query into a slash.
  const address = text.replace(/^[^?#]*/, (start) => start.replaceAll("\\", "%5C"));
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  const guidance = /^https?:\/\//i.test(text) ? "Check its host and its port." : BEGIN_WITH_SCHEME;
  throw new CatalystError(`${quoted(text)} is not an HTTP address.`, CODE, guidance);
}

/** What is sure to be wrong with an address, whatever its placeholders give. */
export function urlProblems(written: string): ConfigProblem[] {
  const [start = "", ...rest] = written.trimStart().split(/\$?\{\{/);
  if (rest.length > 0) {
    const begun = start.toLowerCase();
    if (["http:", "https:"].some((scheme) => scheme.startsWith(begun) || begun.startsWith(scheme))) return [];
    return [
      { code: CODE, message: `${quoted(written)} is not an HTTP address.`, guidance: BEGIN_WITH_SCHEME, at: ["url"] },
    ];
  }
  try {
    parseUrl(written);
    return [];
  } catch (error) {
    const { code, message, guidance } = error as CatalystError;
    return [{ code, message, guidance, at: ["url"] }];
  }
}

/** It leaves out the login and the query, where keys often travel. */
function quoted(text: string): string {
  return JSON.stringify(text.replace(/[^/]*@|\?.*/gs, "…").slice(0, 200));
}
