import { BlockList, isIP } from "node:net";
import { invalid } from "../rules.js";

/** A host, or with `*.` all below it, or with `*` any. Without a port, every port is meant. */
export interface HostRule {
  host: string;
  port?: number;
}

/** This machine, and the addresses at which a cloud tells a machine its keys. */
const LOCAL = new BlockList();
LOCAL.addSubnet("0.0.0.0", 8);
LOCAL.addSubnet("127.0.0.0", 8);
LOCAL.addSubnet("169.254.0.0", 16);
LOCAL.addSubnet("::", 127, "ipv6");
LOCAL.addSubnet("fe80::", 10, "ipv6");
LOCAL.addAddress("fd00:ec2::254", "ipv6");

/** Reads `example.com`, `*.example.com:8443`, `[::1]:80`, or an address whose host and port are meant. */
export function parseHost(entry: string): HostRule {
  if (entry === "*") return { host: "*" };
  const [, scheme, wildcard = "", rest = ""] = /^(?:(https?|wss?):\/\/)?(\*\.)?(.*)$/is.exec(entry) ?? [];
  // With a scheme that has no default port, a URL keeps whatever port is given.
  const url = URL.canParse(`http://${rest}`) ? new URL(`http://${rest}`) : undefined;
  if (!url || /[\s*]/.test(rest) || (!scheme && /[/@?#]/.test(rest)))
    throw invalid(
      `${JSON.stringify(entry)} in "sandbox.network" is not a host.`,
      'Write it like example.com, "*.example.com" or 127.0.0.1:8080.',
    );
  const written = /^[^/]*:(\d+)(?:[/?#]|$)/.exec(rest)?.[1];
  const port = written ?? (scheme && (/s$/i.test(scheme) && scheme.toLowerCase() !== "ws" ? 443 : 80));
  return { host: wildcard + bare(url.hostname), ...(port !== undefined && { port: Number(port) }) };
}

export function allows(rules: readonly HostRule[], host: string, port: number): boolean {
  return rules.some(
    (rule) =>
      (rule.port === undefined || rule.port === port) &&
      (rule.host === host ||
        (isLoopback(host) ? isLoopbackName(host) && isLoopbackName(rule.host) : !isLocal(host) && covers(rule, host))),
  );
}

function covers(rule: HostRule, host: string): boolean {
  return rule.host === "*" || (rule.host.startsWith("*.") && host.endsWith(rule.host.slice(1)));
}

export function isLoopback(host: string): boolean {
  return isLoopbackName(host) || (isIP(host) === 4 && host.startsWith("127."));
}

function isLoopbackName(host: string): boolean {
  return host === "localhost" || host === "127.0.0.1" || host === "::1";
}

export function isLocal(address: string): boolean {
  const family = isIP(address);
  return family !== 0 && LOCAL.check(address, family === 4 ? "ipv4" : "ipv6");
}

/** A URL's host name without its brackets or its final dot. */
export function bare(hostname: string): string {
  return hostname.replace(/^\[|\]$|\.$/g, "");
}
