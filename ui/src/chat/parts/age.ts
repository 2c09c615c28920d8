import { formatDay, formatTime, plural } from "../../common/format";

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function formatAge(at: number, now: number): string {
  const unit = UNITS.find(([, length]) => now - at >= length);
  return unit ? `${plural(Math.floor((now - at) / unit[1]), unit[0])} ago` : "under a minute ago";
}

/** To follow "since", in the middle of a phrase. */
export function formatSince(at: number, now = Date.now()): string {
  const day = formatDay(at, now);
  if (day === "Today") return formatTime(at);
  return `${day === "Yesterday" ? "yesterday" : day}, ${formatTime(at)}`;
}

/** The time of day for today, and the day for anything earlier. */
export function formatWhen(at: number, now = Date.now()): string {
  const day = formatDay(at, now);
  return day === "Today" ? formatTime(at) : day;
}
