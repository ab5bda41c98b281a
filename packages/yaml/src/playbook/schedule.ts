import { impliedMap } from "../text/node.js";
import { anyMap, flag, oneOf, record, type Shape, text } from "./shape.js";

export const OVERLAPS = ["skip", "queue", "replace"];

/** A bare text is the schedule's `cron`. */
export const schedule: Shape = (node, what, source) =>
  record(
    "A schedule",
    { cron: text, timezone: text, inputs: anyMap, overlap: oneOf(OVERLAPS), catchUp: flag },
    { cron: 'cron: "0 3 * * *"' },
  )(node.kind === "scalar" ? impliedMap(node, { cron: node }) : node, what, source);
