import { inspect, styleText } from "node:util";

const STYLES = ["bold", "dim", "inverse", "underline", "red", "green", "yellow", "cyan"] as const;

export type Colors = Record<(typeof STYLES)[number], (text?: string) => string> & {
  enabled: boolean;
  /** Applies a style by Node's name for it, such as `bgRed`. An unknown one does nothing. */
  styled(style: string, text: string): string;
};

export function createColors(enabled: boolean): Colors {
  const styled = (style: string, text = ""): string =>
    enabled && Object.hasOwn(inspect.colors, style)
      ? styleText(style as "bold", text, { validateStream: false })
      : text;
  const paints = STYLES.map((style) => [style, (text?: string) => styled(style, text)]);
  return { ...Object.fromEntries(paints), enabled, styled };
}
