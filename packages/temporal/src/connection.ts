import { join, resolve } from "node:path";
import { CatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { Client, Connection } from "@temporalio/client";
import { defaultFailureConverter, type PayloadCodec } from "@temporalio/common";
import { loadClientConnectConfig } from "@temporalio/envconfig";
import { payloadConverter } from "./payload-converter.js";

/** Whatever is not set here comes from Temporal's own environment variables and `temporal.toml`, TLS and keys too. */
export interface TemporalSettings {
  /** As `host:port`. */
  address?: string;
  namespace?: string;
  /** The task queue. `catalyst` by default. */
  queue?: string;
  /** Where payloads that are too large for Temporal go, from the project's folder. All workers must share it. */
  blobs?: string;
}

export function connectionOf(settings: TemporalSettings): {
  options: ReturnType<typeof loadClientConnectConfig>["connectionOptions"];
  namespace: string;
} {
  const { connectionOptions, namespace } = loadClientConnectConfig();
  return {
    options: { ...connectionOptions, address: settings.address ?? connectionOptions.address },
    namespace: settings.namespace ?? namespace ?? "default",
  };
}

export async function connect(settings: TemporalSettings, codec: PayloadCodec): Promise<Client> {
  const { options, namespace } = connectionOf(settings);
  const connection = await Connection.connect(options).catch((error: unknown) => {
    const message = `Temporal cannot be reached at ${options.address ?? "its default address"}: ${messageOf(error)}`;
    throw new CatalystError(message, "TemporalUnreachable", "Check the address, and that the server is up.", error);
  });
  await connection.workflowService.describeNamespace({ namespace }).catch(async (error: unknown) => {
    await connection.close();
    throw new CatalystError(
      `The Temporal namespace "${namespace}" cannot be used: ${messageOf(error)}`,
      "TemporalRefused",
      "Check TEMPORAL_NAMESPACE and your key.",
      error,
    );
  });
  const dataConverter = { payloadConverter, failureConverter: defaultFailureConverter, payloadCodecs: [codec] };
  return new Client({ connection, namespace, dataConverter });
}

/** Where a workspace keeps what belongs to runs on Temporal. */
export function homeOf(root: string): string {
  return join(root, ".xe", "temporal");
}

export function blobsOf(root: string, { blobs }: TemporalSettings): string {
  return blobs === undefined ? join(homeOf(root), "blobs") : resolve(root, blobs);
}
