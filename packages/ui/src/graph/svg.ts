import { draw } from "./layout.js";
import { MARKS, tallyOf } from "./marks.js";
import { type Drawable, lanesOf } from "./tree.js";

export function toSvg(subject: Drawable): string {
  const { width, height, boxes, arrows, labels } = draw(lanesOf(subject));
  const shapes = boxes.map(({ x, y, width, height, title, detail, status = "", rounds, counts, group }) => {
    const { sign = "○", color = "#aab1c0" } = MARKS[status] ?? {};
    return [
      `<g transform="translate(${x} ${y})">${status && `<title>${status}</title>`}`,
      `<rect width="${width}" height="${height}" rx="8" fill="${group ? "#f6f7f9" : "#fff"}" stroke="${color}"/>`,
      `<text x="12" y="21" fill="${color}">${sign}</text><text x="30" y="21" font-weight="600">${xml(title)}</text>`,
      rounds > 1
        ? `<text x="${width - 10}" y="21" text-anchor="end" font-size="11">${tallyOf({ rounds, counts })}</text>`
        : "",
      `<text x="30" y="37" font-size="11" font-family="monospace" fill="#5b6375">${xml(detail)}</text></g>`,
    ].join("");
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="13" fill="#1b2030">`,
    `<title>${xml(subject.outline?.name ?? "")}</title><rect width="100%" height="100%" fill="#fff"/>`,
    ...shapes,
    ...arrows.map((path) => `<path d="${path}" fill="none" stroke="#8b93a5"/>`),
    ...labels.map(
      ({ x, y, text }) =>
        `<text x="${x}" y="${y}" text-anchor="middle" font-size="11" fill="#5b6375">${xml(text)}</text>`,
    ),
    "</svg>",
  ].join("\n");
}

function xml(text: string): string {
  return text.replace(/\p{Cc}/gu, " ").replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
