import type { PathProtocol, Placeholder } from "@catalyst/definition";
import { PATH_PROTOCOLS } from "@catalyst/definition";

/** The source of a pattern that captures the protocol's name. */
export const PROTOCOL = `(${PATH_PROTOCOLS.join("|")})://`;

/** `continued` says that more of the path follows, so that this much of it names no file yet. */
export function pathPlaceholder(
  source: string,
  offset: number,
  protocol: PathProtocol,
  written: string,
  { continued = false } = {},
): Placeholder {
  const path = written.replace(/^\/+/, "");
  return {
    kind: "path",
    source,
    offset,
    raw: false,
    uses: [],
    evaluate(scope) {
      if (!continued && !written.endsWith("/")) return scope.pathOf(protocol, path, path !== "");
      const nameStart = path.lastIndexOf("/") + 1;
      const folder = scope.pathOf(protocol, path.slice(0, nameStart), false);
      return `${folder.replace(/[/\\]$/, "")}/${path.slice(nameStart)}`;
    },
  };
}
