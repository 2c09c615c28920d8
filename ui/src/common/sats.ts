import type { Cost } from "../protocol";
import { plural } from "./format";

export function formatSats(sats: number): string {
  return plural(sats, "sat");
}

/** Exactly, as the core writes it: "0.25 sats". */
function formatMsat(msat: number): string {
  return formatSats(msat / 1000);
}

/** An estimate, to two figures or a whole sat. */
export function formatRoughMsat(msat: number): string {
  return formatMsat(msat < 100_000 ? Number(msat.toPrecision(2)) : Math.round(msat / 1000) * 1000);
}

export function formatCost({ estimated, msat, provider }: Cost): string {
  return `${estimated ? "about " : ""}${formatMsat(msat)} at ${provider}`;
}
