import type { JSX } from "preact";
import { ask, useLoaded } from "./api.js";
import { Notice } from "./controls.js";

const LINES_OPEN = 400;

/** What a run, or one step of it, has changed. It is loaded anew when `version` changes. */
export function Changes({ run, step, version }: { run: string; step?: string; version: string }): JSX.Element {
  const query: Record<string, string> = step === undefined ? { run } : { run, step };
  const { data, problem } = useLoaded(version, () => ask<{ diff?: string; note?: string }>("diff", query));
  return (
    <>
      <Notice problem={problem} />
      {data?.diff && <Diff patch={data.diff} />}
      {data && (data.note || !data.diff) && <p class="quiet">{data.note ?? "No file has changed."}</p>}
    </>
  );
}

export function Diff({ patch }: { patch: string }): JSX.Element {
  const files = patch
    .split(/^diff --git /m)
    .slice(1)
    .map((section) => {
      const lines = section.replace(/\n$/, "").split("\n");
      const first = lines.findIndex((line) => line.startsWith("@@"));
      const body = lines.slice(first === -1 ? 1 : first);
      const count = (sign: string): number => body.filter((line) => line.startsWith(sign)).length;
      return {
        name: /"?b\/(.*?)"?$/.exec(lines[0]?.slice(lines[0].length / 2) ?? "")?.[1] ?? lines[0],
        body,
        added: count("+"),
        removed: count("-"),
      };
    });
  return (
    <div class="diff">
      {files.map(({ name, body, added, removed }) => (
        <details key={name} open={body.length <= LINES_OPEN}>
          <summary>
            <code>{name}</code> <span class="completed">+{added}</span> <span class="failed">−{removed}</span>
          </summary>
          <pre>
            {body.map((line, at) => (
              <span key={at} class={{ "+": "added", "-": "removed", "@": "quiet" }[line[0] ?? ""]}>
                {line}
                {"\n"}
              </span>
            ))}
          </pre>
        </details>
      ))}
    </div>
  );
}
