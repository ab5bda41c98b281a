const GENERATED = /^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)-(\d{3})$/;

/** The folder of "a.json" would be the snapshot of "a", and Windows drops a final dot. */
export function isRunId(id: string): boolean {
  // The first pattern spares most commands the time that Unicode classes take to build.
  const safe = /^\w[\w.+=@-]*$/.test(id) || /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.+=@-]*$/u.test(id);
  return safe && (id.length <= 50 || new TextEncoder().encode(id).length <= 150) && !/\.(json)?$|\.tmp-/i.test(id);
}

export function invalidRunId(id: string): [message: string, code: string, guidance: string] {
  return [
    `${JSON.stringify(id)} cannot be a run's id.`,
    "InvalidRunId",
    'Use up to 150 letters, digits and "_.+=@-". Begin with a letter or a digit, and do not end with "." or ".json".',
  ];
}

/** `YYYYMMDD-HHMMSS-nnn`, in UTC. */
export function runIdAt(time: number): string {
  return new Date(time).toISOString().replace(/[-:Z]/g, "").replace(/[T.]/g, "-");
}

/** The time that an id of the generated form stands for. */
export function timeOfRunId(id: string): number | undefined {
  const time = GENERATED.test(id) ? Date.parse(id.replace(GENERATED, "$1-$2-$3T$4:$5:$6.$7Z")) : Number.NaN;
  return Number.isNaN(time) ? undefined : time;
}
