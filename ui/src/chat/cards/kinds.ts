import type { Card } from "../../protocol";

export type CardOf<Kind extends Card["kind"]> = Extract<Card, { kind: Kind }>;
