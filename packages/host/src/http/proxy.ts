import { BlockList, isIP } from "node:net";
import { CatalystError, type Host } from "@catalyst/definition";

const SCHEMES = new Map([
  ["http:", "http:"],
  ["https:", "https:"],
  ["socks5:", "socks5:"],
  ["socks5h:", "socks5:"],
]);

/** The proxy that curl would choose for an address. */
export function proxyFor(url: URL, env: Host["env"]): URL | undefined {
  // A CGI program gets a request's `Proxy` header as HTTP_PROXY, so curl never reads that one.
  const own = url.protocol === "https:" ? ["https_proxy", "HTTPS_PROXY"] : ["http_proxy"];
  const variable = [...own, "all_proxy", "ALL_PROXY"].find((name) => env[name]?.trim());
  if (variable === undefined || isExempt(url, env.no_proxy || env.NO_PROXY || "")) return undefined;
  return parseProxy(variable, (env[variable] as string).trim());
}

function parseProxy(variable: string, text: string): URL {
  const [, given = "http:", authority = ""] = /^(?:(\w+:)\/\/)?([^/]*)/.exec(text) ?? [];
  const scheme = SCHEMES.get(given.toLowerCase());
  const port = /:\d+$/.test(authority) || scheme === "https:" ? "" : ":1080";
  const address = `${scheme}//${authority}${port}`;
  if (scheme && URL.canParse(address)) return new URL(address);
  // The message leaves out the value, which may hold a password.
  throw new CatalystError(
    `${variable} is not the address of an HTTP, HTTPS or SOCKS5 proxy.`,
    "HttpInvalidProxy",
    "Write it like http://user:password@proxy.example.com:3128, or name the host in no_proxy.",
  );
}

function isExempt({ hostname }: URL, list: string): boolean {
  if (list.trim() === "*") return true;
  const host = hostname.replace(/^\[|\]$|\.$/g, "");
  return list
    .toLowerCase()
    .split(/[\s,]+/)
    .some((entry) => (isIP(host) ? isInRange(host, entry) : isInDomain(host, entry.replace(/^\.|\.$/g, ""))));
}

function isInDomain(host: string, domain: string): boolean {
  return domain !== "" && (host === domain || host.endsWith(`.${domain}`));
}

/** `range` is an address, or a network such as 10.0.0.0/8. */
function isInRange(address: string, range: string): boolean {
  const [family, width] = isIP(address) === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  const [network = "", bits = String(width)] = range.split("/");
  if (isIP(network) !== isIP(address) || !/^\d+$/.test(bits) || Number(bits) > width) return false;
  const ranges = new BlockList();
  ranges.addSubnet(network, Number(bits), family);
  return ranges.check(address, family);
}
