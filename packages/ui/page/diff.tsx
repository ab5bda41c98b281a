import type { JSX } from "preact";

const LINES_OPEN = 400;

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
