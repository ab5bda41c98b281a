import { isCatalystError, type RunReport } from "@catalyst/definition";
import { changedParts, findRows, liveView } from "../live-view.js";
import { logOf } from "../log.js";
import type { Reports } from "../reports.js";
import { maskedPatch, reviewOf } from "../review.js";
import type { PageSecrets } from "../secrets.js";
import type { PageServices } from "../services.js";
import { runView, stepView } from "../views.js";
import { type Fields, optionalCount, optionalText, type Route, text } from "./fields.js";

/** The routes that read one run. */
export function runRoutes(
  services: PageServices,
  { reports, secrets }: { reports: Reports; secrets: PageSecrets },
): Record<string, Route> {
  const { root, diffOf, receiptOf } = services;
  const reportOf = async (fields: Fields, options = { values: true }): Promise<RunReport> =>
    (await reports.of(text(fields, "run"), options)).report();

  return {
    "GET /api/run": async (fields) => {
      const { version, report } = await reports.of(text(fields, "run"), { values: false });
      return fields.version === version ? { version } : { version, run: runView(await report()) };
    },
    "GET /api/changes": async (fields) => {
      const { version, report } = await reports.of(text(fields, "run"), { values: false });
      if (fields.version === version) return { version };
      return { version, ...changedParts(liveView(await report()), optionalText(fields, "have")?.split(".") ?? []) };
    },
    "GET /api/steps": async (fields) =>
      findRows(await reportOf(fields, { values: false }), {
        text: optionalText(fields, "text") ?? "",
        offset: optionalCount(fields, "offset") ?? 0,
        selected: optionalText(fields, "selected"),
      }),
    "GET /api/step": async (fields) =>
      stepView(root, await reportOf(fields), text(fields, "step"), { logs: fields.logs !== "no" }),
    "GET /api/log": async (fields) =>
      logOf(root, await reportOf(fields, { values: false }), {
        step: text(fields, "step"),
        attempt: optionalCount(fields, "attempt") ?? 0,
        stream: fields.stream === "stderr" ? "stderr" : "stdout",
        from: optionalCount(fields, "from"),
        before: optionalCount(fields, "before"),
      }),
    "GET /api/review": async (fields) => {
      const report = await reportOf(fields);
      const { version, ...review } = await reviewOf(
        services,
        report,
        text(fields, "step"),
        await secrets.maskerFor(report),
      );
      return fields.version === undefined ? review : { version, ...(fields.version === version ? {} : review) };
    },
    "GET /api/diff": async (fields) => {
      const report = await reportOf(fields, { values: false });
      try {
        const { patch } = await diffOf(report, optionalText(fields, "step"));
        const { diff, notes } = maskedPatch(Buffer.from(patch).toString(), await secrets.maskerFor(report));
        return { diff, note: notes.join(" ") || undefined };
      } catch (error) {
        if (!isCatalystError(error) || error.code !== "NoSnapshot") throw error;
        return { note: `${error.message} ${error.guidance}` };
      }
    },
    "GET /api/receipt": async (fields) => ({ markdown: await receiptOf(await reportOf(fields)) }),
  };
}
