import type { Unit } from "../protocol";

const DAY = 86_400_000;
const BYTE_UNITS = ["B", "kB", "MB", "GB", "TB"];

/** Slow to make, so it is made once, and not at launch. */
let timeFormat: Intl.DateTimeFormat | undefined;

export function formatBytes(bytes: number): string {
  let [value, unit] = [bytes, 0];
  while (value >= 999.5 && unit < BYTE_UNITS.length - 1) [value, unit] = [value / 1000, unit + 1];
  return `${round(value, value < 10 ? 1 : 0)} ${BYTE_UNITS[unit]}`;
}

/** Halves go to the even number, as in Rust, so that a gauge agrees with the core's sentence. */
export function formatWholePercent(percent: number): string {
  // What is not complete must not read as complete.
  if (percent > 99 && percent < 100) return "99%";
  return `${percent % 1 === 0.5 ? 2 * Math.round(percent / 2) : Math.round(percent)}%`;
}

export function formatValue(value: number | null, unit: Unit): string {
  if (value === null) return "unknown";
  switch (unit) {
    case "percent":
      return value < 10 ? `${round(value, 1)}%` : formatWholePercent(value);
    case "bytes_per_second":
      return `${formatBytes(value)}/s`;
    case "number":
      return String(round(value, 2));
  }
}

/** As on a stopwatch: `0:07`, `12:30`, `1:02:03`. */
export function formatClock(millis: number): string {
  const seconds = Math.max(0, Math.floor(millis / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (part: number) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

export function formatTime(at: number): string {
  timeFormat ??= new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });
  return timeFormat.format(at);
}

export function startOfDay(at: number): number {
  return new Date(at).setHours(0, 0, 0, 0);
}

export function formatDay(at: number, now: number): string {
  // Rounded, because a day on which the clocks change is not 24 hours long.
  const daysAgo = Math.round((startOfDay(now) - startOfDay(at)) / DAY);
  if (daysAgo <= 0) return "Today";
  if (daysAgo === 1) return "Yesterday";
  const date = new Date(at);
  if (daysAgo < 7) return date.toLocaleDateString("en", { weekday: "long" });
  const year = date.getFullYear() === new Date(now).getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString("en", { day: "numeric", month: "long", year });
}

export function formatMoment(at: number): string {
  return `${formatDay(at, Date.now())}, ${formatTime(at)}`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function round(value: number, digits: number): number {
  return Number(value.toFixed(digits));
}
