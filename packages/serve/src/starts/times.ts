type Timetable = (after: number) => number | undefined;

/** The last time within (`after`, `until`]. It looks back in growing steps, since years of seconds may lie between. */
export function lastTimeWithin(timetable: Timetable, after: number, until: number): number | undefined {
  for (let span = 1000; ; span *= 2) {
    const from = Math.max(after, until - span);
    const last = timesWithin(timetable, from, until).at(-1);
    if (last !== undefined || from === after) return last;
  }
}

/** Every time within (`after`, `until`]. */
export function timesWithin(timetable: Timetable, after: number, until: number): number[] {
  const times: number[] = [];
  for (let time = timetable(after); time !== undefined && time <= until; time = timetable(time)) times.push(time);
  return times;
}
