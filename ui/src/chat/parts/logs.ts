import type { Tone } from "../../protocol";

export interface LogLine {
  /** Counted from 1, and kept when other lines are filtered out. */
  number: number;
  text: string;
}

export function numberLines(lines: string[]): LogLine[] {
  return lines.map((text, index) => ({ number: index + 1, text }));
}

export function matchingLines(lines: LogLine[], pattern: RegExp | undefined): LogLine[] {
  return pattern ? lines.filter(({ text }) => pattern.test(text)) : [];
}

/** Goes by level markers alone, so that "0 errors" stays calm. */
export function lineTone(text: string): Tone | undefined {
  if (/\b(ERR|ERROR|CRT|CRIT|FATAL|PANIC)\b|\b([Ee]rror|[Ff]atal|panic):|level=(error|fatal)|\[error\]/.test(text))
    return "bad";
  if (/\b(WRN|WARN|WARNING)\b|\b[Ww]arning:|level=warn|\[warn\]/.test(text)) return "warning";
  return undefined;
}
