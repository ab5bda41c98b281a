import { join } from "node:path";
import type { ActionRegistry, Host, Interceptor, RunStore, Runs } from "@catalyst/definition";
import type { ProjectConfig } from "@catalyst/project";
import type { ServeSettings } from "@catalyst/serve";
import type { Notices, TriggerSettings } from "@catalyst/triggers";
import { loadOptional } from "./optional.js";
import { recordsOf } from "./records.js";
import { SHIPPED } from "./shipped.js";

/** What tells others of runs: notices and traces. */
export interface Observers {
  interceptors: Interceptor[];
  /** Notices are sent through `local`, which needs no worker. */
  around(runs: Runs, local: Runs): { runs: Runs; notices?: Notices };
}

interface Parts {
  host: Host;
  store: RunStore;
  config: ProjectConfig;
  actions(): ActionRegistry;
}

export async function loadObservers(parts: Parts): Promise<Observers> {
  const [tracing, noticesOf] = [await loadTracing(parts), await loadNotices(parts)];
  return {
    interceptors: tracing ? [tracing.interceptor] : [],
    around(inner, local) {
      const runs = tracing?.around(inner) ?? inner;
      return noticesOf?.(runs, local) ?? { runs };
    },
  };
}

/** The variables may be meant for other programs, so it is no fault if the package is not installed. */
async function loadTracing({ host, store, actions }: Parts): Promise<import("@catalyst/otel").Tracing | undefined> {
  const { OTEL_EXPORTER_OTLP_ENDPOINT, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT, OTEL_SDK_DISABLED } = process.env;
  const exporters = process.env.OTEL_TRACES_EXPORTER?.split(",").map((name) => name.trim().toLowerCase());
  const isWanted = exporters?.[0]
    ? exporters.includes("otlp")
    : OTEL_EXPORTER_OTLP_ENDPOINT || OTEL_EXPORTER_OTLP_TRACES_ENDPOINT;
  if (!isWanted || OTEL_SDK_DISABLED?.toLowerCase() === "true") return undefined;
  const otel = await loadOptional<typeof import("@catalyst/otel")>("@catalyst/otel", host.root);
  const cursors = await recordsOf(host.root, store)("traces");
  return otel?.createTracing({ actions, cursors, traceparent: host.env.TRACEPARENT });
}

async function loadNotices({ host, store, config }: Parts): Promise<Observers["around"] | undefined> {
  const { notify, serve } = config as TriggerSettings & { serve?: ServeSettings };
  if (!notify) return undefined;
  const { Notices, withNotices } = await import("@catalyst/triggers");
  const records = recordsOf(host.root, store);
  const [outbox, told, server] = [await records("notices"), await records("told"), await records("server")];
  const playbook = notify.playbook ?? join(SHIPPED, "playbooks", "notify.yaml");
  const serverUrl = (): string | undefined =>
    serve?.url?.replace(/\/*$/, "/") ?? server.get<{ url: string }>("address")?.url;
  return (runs, sender) => {
    const notices = new Notices({ runs, sender, playbook, on: notify.on, outbox, told, serverUrl });
    return { runs: withNotices(runs, notices), notices };
  };
}
