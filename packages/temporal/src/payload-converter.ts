import { parseJson, stringifyJson } from "@catalyst/definition/kit";
import {
  BinaryPayloadConverter,
  CompositePayloadConverter,
  JsonPayloadConverter,
  type Payload,
  type PayloadConverter,
  UndefinedPayloadConverter,
} from "@temporalio/common";

/** Writes the same payloads as Temporal's own converter, and keeps the digits of big integers. */
class ExactJsonConverter extends JsonPayloadConverter {
  override toPayload(value: unknown): Payload | undefined {
    const json = stringifyJson(value);
    return json === undefined ? undefined : { ...super.toPayload(null), data: new TextEncoder().encode(json) };
  }

  override fromPayload<T>({ data }: Payload): T {
    return parseJson(new TextDecoder().decode(data ?? undefined)) as T;
  }
}

/** A worker loads this file by its path, and looks for this name. */
export const payloadConverter: PayloadConverter = new CompositePayloadConverter(
  new UndefinedPayloadConverter(),
  new BinaryPayloadConverter(),
  new ExactJsonConverter(),
);
