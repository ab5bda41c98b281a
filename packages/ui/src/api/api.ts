import type { Background } from "../background.js";
import { Reports } from "../reports.js";
import { PageSecrets } from "../secrets.js";
import type { PageServices } from "../services.js";
import { commandRoutes } from "./commands.js";
import type { Route } from "./fields.js";
import { listRoutes } from "./lists.js";
import { runRoutes } from "./run.js";

/** What the page can ask, by method and path. */
export function createApi(services: PageServices, background: Background): Map<string, Route> {
  const shared = { reports: new Reports(services.runs), secrets: new PageSecrets(services) };
  return new Map(
    Object.entries({
      ...listRoutes(services),
      ...runRoutes(services, shared),
      ...commandRoutes(services, { ...shared, background }),
    }),
  );
}
