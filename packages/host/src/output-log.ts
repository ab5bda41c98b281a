import { closeSync, existsSync, mkdirSync, openSync, readSync, writeFileSync, writeSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { type Host, type Masker, type OutputLog, type OutputStream, StateError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";

type OutputOptions = Parameters<Host["openOutput"]>[0];

interface Sink {
  masking: ReturnType<Masker["stream"]>;
  decoder: StringDecoder;
  descriptor?: number;
}

export function openOutput(root: string, { file, masker, onText }: OutputOptions): OutputLog {
  const sinks = new Map<OutputStream, Sink>();
  let closed = false;
  const pathOf = (stream: OutputStream): string => resolve(root, `${file}.${stream}.log`);

  /** From the project's folder, so that a message in the journal holds in another clone. */
  function fileOf(stream: OutputStream): string | undefined {
    if (file === undefined) return undefined;
    const name = relative(root, pathOf(stream));
    return name.startsWith("..") || isAbsolute(name) ? pathOf(stream) : name;
  }

  function append(stream: OutputStream, sink: Sink, bytes: Uint8Array): void {
    try {
      sink.descriptor ??= openLog(pathOf(stream));
      // Writing at once holds a fast program back, so that its output cannot pile up in memory.
      for (let written = 0; written < bytes.length; ) written += writeSync(sink.descriptor, bytes, written);
    } catch (error) {
      throw new StateError(
        `Cannot write the log ${fileOf(stream)}: ${messageOf(error)}`,
        "LogWriteFailed",
        "Free some disk space or make the folder writable, then resume the run.",
        error,
      );
    }
  }

  function emit(stream: OutputStream, sink: Sink, bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    if (file !== undefined) append(stream, sink, bytes);
    const text = sink.decoder.write(bytes);
    if (text !== "") onText(stream, text);
  }

  return {
    fileOf,
    write(stream, data) {
      if (closed) return;
      const sink = sinks.get(stream) ?? { masking: masker.stream(), decoder: new StringDecoder() };
      sinks.set(stream, sink);
      emit(stream, sink, sink.masking.push(typeof data === "string" ? Buffer.from(data) : data));
    },
    close() {
      if (closed) return;
      closed = true;
      try {
        for (const [stream, sink] of sinks) {
          emit(stream, sink, sink.masking.end());
          const rest = sink.decoder.end();
          if (rest !== "") onText(stream, rest);
          if (sink.descriptor !== undefined && !existsSync(pathOf(stream))) putBack(sink.descriptor, pathOf(stream));
        }
      } finally {
        for (const { descriptor } of sinks.values()) if (descriptor !== undefined) closeSync(descriptor);
      }
    },
  };
}

/** A step that cleans the tree can remove the folder in the moment after it is made. */
function openLog(path: string, tries = 10): number {
  try {
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, "a+");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || tries === 1) throw error;
    return openLog(path, tries - 1);
  }
}

/** Writes a log that was removed while it was open, as by its own step's `git clean`, to its place again. */
function putBack(descriptor: number, path: string): void {
  const copy = openLog(path);
  try {
    const chunk = Buffer.allocUnsafe(1 << 20);
    for (let position = 0, count = 1; count > 0; position += count) {
      count = readSync(descriptor, chunk, 0, chunk.length, position);
      writeFileSync(copy, chunk.subarray(0, count));
    }
  } finally {
    closeSync(copy);
  }
}
