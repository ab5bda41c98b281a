import { ROOT_CONTEXT, type Span, SpanStatusCode, type Tracer, trace } from "@opentelemetry/api";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, type ReadableSpan, type SpanExporter } from "@opentelemetry/sdk-trace-base";
import { type Place, spanIdOf } from "./ids.js";
import type { SpanData } from "./spans.js";

const SPANS_AT_A_TIME = 512;
/** The SDK's own ten seconds would be added to every command while a collector is down. */
const TIMEOUT = 3000;
const LONGEST_MESSAGE = 1000;

/** Makes spans with the ids that it is given, and sends them. The SDK reads the standard variables by itself. */
export class Sender {
  readonly #tracer: Tracer;
  readonly #ended: ReadableSpan[] = [];
  #ids = { traceId: "", spanId: "" };
  #exporter: Promise<SpanExporter> | undefined;

  constructor() {
    const provider = new BasicTracerProvider({
      resource: defaultResource()
        .merge(resourceFromAttributes({ "service.name": "catalyst" }))
        .merge(detectResources({ detectors: [envDetector] })),
      idGenerator: { generateTraceId: () => this.#ids.traceId, generateSpanId: () => this.#ids.spanId },
      spanProcessors: [
        {
          onStart() {},
          onEnd: (span) => void this.#ended.push(span),
          forceFlush: async () => {},
          shutdown: async () => {},
        },
      ],
    });
    this.#tracer = provider.getTracer("@catalyst/otel");
  }

  /** 1 if the sampler keeps this trace. It goes by the trace's id, so every process comes to the same answer. */
  flagsOf(place: Place): number {
    return this.#start(place, { spanId: spanIdOf(place, ""), name: "run" }, 0).spanContext().traceFlags;
  }

  /** Rejects unless the collector has taken them all. */
  async send(place: Place, spans: SpanData[]): Promise<void> {
    const flags = this.flagsOf(place);
    for (let at = 0; flags & 1 && at < spans.length; at += SPANS_AT_A_TIME) {
      this.#exporter ??= createExporter();
      const exporter = await this.#exporter;
      for (const data of spans.slice(at, at + SPANS_AT_A_TIME)) {
        const span = this.#start(place, data, flags);
        for (const { name, attributes, at: time } of data.events) span.addEvent(name, attributes, new Date(time));
        if (data.error) {
          span.setAttribute("error.type", data.error.code);
          span.setStatus({ code: SpanStatusCode.ERROR, message: data.error.message.slice(0, LONGEST_MESSAGE) });
        }
        span.end(new Date(data.end));
      }
      const batch = this.#ended.splice(0);
      await new Promise<void>((resolve, reject) =>
        exporter.export(batch, ({ code, error }) => (code === 0 ? resolve() : reject(error))),
      );
    }
  }

  #start({ traceId, parent }: Place, data: Pick<SpanData, "spanId" | "name"> & Partial<SpanData>, flags: number): Span {
    const { spanId, parentId, name, start = 0, attributes } = data;
    const above = parentId ? { spanId: parentId, traceFlags: flags } : parent && { ...parent, isRemote: true };
    this.#ids = { traceId, spanId };
    const context = above ? trace.setSpanContext(ROOT_CONTEXT, { traceId, ...above }) : ROOT_CONTEXT;
    return this.#tracer.startSpan(name, { startTime: new Date(start), attributes }, context);
  }
}

async function createExporter(): Promise<SpanExporter> {
  const setting = (name: string): string | undefined =>
    process.env[`OTEL_EXPORTER_OTLP_TRACES_${name}`] || process.env[`OTEL_EXPORTER_OTLP_${name}`];
  const protocol = setting("PROTOCOL") || "http/protobuf";
  const options = setting("TIMEOUT") ? {} : { timeoutMillis: TIMEOUT };
  if (protocol === "http/json")
    return new (await import("@opentelemetry/exporter-trace-otlp-http")).OTLPTraceExporter(options);
  if (protocol === "http/protobuf")
    return new (await import("@opentelemetry/exporter-trace-otlp-proto")).OTLPTraceExporter(options);
  throw new Error(`OTEL_EXPORTER_OTLP_PROTOCOL is "${protocol}", where only http/protobuf and http/json work.`);
}
