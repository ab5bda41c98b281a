import { decodeHTMLStrict } from "entities/decode";
import { Lexer, type MarkedToken, type Token } from "marked";
import { type ComponentChildren, h, type JSX } from "preact";
import { useMemo } from "preact/hooks";

/** Elements are made from the tokens, never from HTML: so markup in a document is only ever text. */
export function Markdown({ text }: { text: string }): JSX.Element {
  const content = useMemo(
    () => render(Lexer.lex(text.replace(/^---\r?\n([\s\S]*?)\r?\n---\r?\n/, "```\n$1\n```\n"))),
    [text],
  );
  return <div class="markdown">{content}</div>;
}

function render(tokens: Token[] = []): ComponentChildren[] {
  return (tokens as MarkedToken[]).map((token) => {
    switch (token.type) {
      case "heading":
        return h(`h${Math.min(token.depth + 1, 6)}`, null, render(token.tokens));
      case "paragraph":
        return h("p", null, render(token.tokens));
      case "blockquote":
      case "strong":
      case "em":
      case "del":
        return h(token.type, null, render(token.tokens));
      case "br":
      case "hr":
        return h(token.type, null);
      case "code":
        return h("pre", null, token.text);
      case "codespan":
        return h("code", null, token.text);
      case "list":
        return h(
          token.ordered ? "ol" : "ul",
          { start: token.start || undefined },
          ...token.items.map((item) => h("li", { class: item.task ? "task" : undefined }, render(item.tokens))),
        );
      case "checkbox":
        return token.checked ? "☑ " : "☐ ";
      case "table": {
        const row = (cells: typeof token.header, tag: string): JSX.Element =>
          h("tr", null, ...cells.map((cell) => h(tag, null, render(cell.tokens))));
        return h(
          "table",
          null,
          h("thead", null, row(token.header, "th")),
          h("tbody", null, ...token.rows.map((cells) => row(cells, "td"))),
        );
      }
      case "link":
        return /^https?:\/\//i.test(token.href)
          ? h("a", { href: token.href, title: token.href, target: "_blank", rel: "noreferrer" }, render(token.tokens))
          : render(token.tokens);
      // Fetching a picture would tell its host that the document was read.
      case "image":
        return h("span", { class: "quiet" }, `[picture: ${token.text || token.href}]`);
      case "html":
        return h(token.block ? "pre" : "code", null, token.raw);
      case "text":
        return token.tokens ? render(token.tokens) : decodeHTMLStrict(token.text);
      case "escape":
        return token.text;
      default:
        return null;
    }
  });
}
