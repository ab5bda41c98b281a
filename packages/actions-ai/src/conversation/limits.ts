// How agents and providers say that a usage limit is reached, and when it is lifted.

/** The whole of a reply in which Claude only tells of the subscription's limit. */
export const LIMIT_NOTICE =
  /^(?:Claude (?:AI )?usage limit reached(?:\|\d+|\b.{0,120})|You['’](?:ve (?:hit|reached) your|re out of) [\w -]{0,30}(?:limit|usage)(?: ?[·∙•].{0,120})?|[\w -]{1,20} limit reached ?[·∙•] ?resets.{0,120})$/i;

const WORDINGS = [
  /\bYou['’](?:ve (?:hit|reached) your|re out of) (?!rate)[\w -]{0,30}(?:limit|usage)/i,
  /\b(?:usage|session|weekly|daily|monthly|\d+-hour) limits? (?:has been |is )?(?:reached|exceeded)/i,
  /\busage_limit_reached|usageLimitExceeded|UsageLimitError|\binsufficient_quota\b/,
  /\breached your (?:specified )?[\w ]{0,20}usage limits?/i,
  /\b(?:exhausted|exceeded) your [\w ]{0,20}(?:quota|capacity)/i,
  /(?<!disk )\bquota (?:has been |is )?(?:exceeded|exhausted)|\bFree usage exceeded|\bcredit balance is too low/i,
];
const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const UNITS: Record<string, number> = { d: DAY, h: 60 * MINUTE, m: MINUTE, s: 1000 };

/** For the text of an error, and never for an answer, which may well speak of limits. */
export function tellsOfLimit(error: string): boolean {
  return WORDINGS.some((wording) => wording.test(error));
}

/** When the text says that the limit is lifted, in milliseconds since 1970. A time with no zone is local. */
export function limitEnd(text: string, now = Date.now()): number | undefined {
  const end = timestampIn(text) ?? durationIn(text, now) ?? dateIn(text, now) ?? clockIn(text, now);
  // A time that has just passed, being rounded, must not make the run ask again at once.
  return end === undefined || Number.isNaN(end) ? undefined : Math.max(end, now + MINUTE);
}

function timestampIn(text: string): number | undefined {
  const [, seconds] = /(?:\||resets_at\\?"\s*:\s*)(\d{10})\b/.exec(text) ?? [];
  return seconds ? Number(seconds) * 1000 : undefined;
}

function durationIn(text: string, now: number): number | undefined {
  const [, span] =
    /(?:again|resets?|retry) (?:in|after) ((?:\d+(?:\.\d+)? ?[dhms][a-z]*,? ?(?:and )?)+)/i.exec(text) ?? [];
  if (!span) return undefined;
  const parts = Array.from(span.toLowerCase().matchAll(/([\d.]+) ?(ms|[dhms])/g));
  return parts.reduce((end, [, amount, unit = ""]) => end + Number(amount) * (UNITS[unit] ?? 1), now);
}

function dateIn(text: string, now: number): number | undefined {
  const [, year, day, time] =
    /\b(?:(\d{4})-)?(\d\d-\d\d)(?: at |[T ])(\d\d:\d\d(?::\d\d)?)(?: ?UTC|Z)/.exec(text) ?? [];
  if (day) {
    const thisYear = new Date(now).getUTCFullYear();
    const times = (year ? [year] : [thisYear, thisYear + 1]).map((one) => Date.parse(`${one}-${day}T${time}Z`));
    return times.find((one) => one > now - DAY) ?? times[0];
  }
  const [written] = /\b[A-Z][a-z]{2} \d\d?(?:st|nd|rd|th)?, \d{4} \d\d?:\d\d [AP]M/.exec(text) ?? [];
  return written ? Date.parse(written.replace(/(?<=\d)(st|nd|rd|th)/, "")) : undefined;
}

/** The next moment at which the clock shows a time such as "2:30pm (Pacific/Auckland)" or "Oct 9, 10am". */
function clockIn(text: string, now: number): number | undefined {
  const clock =
    /(?:resets?|again) (?:at )?(?:([A-Z][a-z]{2} \d\d?)(?:,| at) )?(\d\d?)(?::(\d\d))? ?([ap]m)(?: \(([\w/+-]+)\))?/i;
  const [, day, hour, minute = "00", half = "", timeZone] = clock.exec(text) ?? [];
  if (!hour) return undefined;
  const wanted = `${Number(hour)}:${minute} ${half.toUpperCase()}`;
  try {
    const format = new Intl.DateTimeFormat("en-US", {
      timeZone,
      month: "short",
      day: "numeric",
      hour: "numeric",
      minute: "2-digit",
    });
    // Every zone is a whole number of quarter hours from UTC.
    const quarter = 15 * MINUTE;
    const first = Math.floor(now / quarter) * quarter + (Number(minute) % 15) * MINUTE;
    for (let time = first; time < now + 32 * DAY; time += quarter) {
      const [shownDay, shown] = format
        .format(time)
        .replace(/\s/g, " ")
        .split(/, | at /);
      if (time > now - MINUTE && shown === wanted && (day ?? shownDay) === shownDay) return time;
    }
  } catch {
    // An unknown zone leaves the time unknown.
  }
  return undefined;
}
