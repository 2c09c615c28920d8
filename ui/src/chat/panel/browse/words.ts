import { formatClock } from "../../../common/format";

/** Joins the known parts. Each is isolated, so that a name's direction marks cannot reorder the rest. */
export function dotted(...parts: (string | number | false | null | undefined)[]): string {
  return parts.flatMap((part) => (part ? `\u2068${part}\u2069` : [])).join(" · ");
}

export function formatLength(seconds: number | null): string | undefined {
  return seconds === null ? undefined : formatClock(Math.round(seconds) * 1000);
}

/** As `42 min` or `1 h 5 min`. */
export function formatMinutes(seconds: number): string {
  const minutes = Math.max(1, Math.round(seconds / 60));
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
