// A picture for an item that has none. It follows from the name alone, so an item always looks the same.

import type { MediaKind } from "../../protocol";
import { hashOf } from "./glyph";

export interface Art {
  background: string;
  viewBox: string;
  shapes: Shape[];
}

interface Shape {
  path: string;
  fill: string;
}

/** From the darkest to the lightest. White letters read on `night`. */
type Palette = readonly [night: string, dusk: string, glow: string, light: string];
/** Gives a number from `least` up to `most`. */
type Dice = (least: number, most: number) => number;
type Motif = (dice: Dice, palette: Palette) => Shape[];

const PALETTES: Palette[] = [
  ["#1c1030", "#7a2f62", "#f2784b", "#ffe3a8"],
  ["#06202b", "#14636e", "#7fd0b5", "#f6f3cf"],
  ["#0b1533", "#2b4a94", "#e59bb0", "#ffeedd"],
  ["#2a1009", "#a3391c", "#f7a03c", "#fff0c9"],
  ["#0c1f17", "#2f6247", "#d3bd62", "#fbf5d8"],
  ["#131129", "#45368c", "#a487e8", "#f5e4ff"],
  ["#071a2e", "#17598c", "#6cc3e6", "#f0fbff"],
  ["#260c1b", "#8f2147", "#f4767c", "#ffe4d6"],
  ["#15181f", "#44546a", "#e0a878", "#fff1dc"],
  ["#0d1b26", "#1f5566", "#f0854f", "#ffe9bd"],
  ["#1f150d", "#75492a", "#dcae6e", "#fdf3dc"],
];

export function artFor(name: string, kind: MediaKind): Art {
  const dice = diceFor(name);
  const palette = pick(dice, PALETTES);
  const [night, dusk, glow] = palette;
  if (kind === "film") {
    const shapes = pick(dice, [peaks, dunes, sea, skyline])(dice, palette);
    return { background: `linear-gradient(${dusk}, ${glow} 58%)`, viewBox: "0 0 100 150", shapes };
  }
  const motif = kind === "podcast" ? voice : kind === "image" ? frame : pick(dice, [ripples, quarters, swell, moons]);
  return {
    background: `linear-gradient(160deg, ${dusk}, ${night})`,
    viewBox: "0 0 100 100",
    shapes: motif(dice, palette),
  };
}

/** The colour that prevails in `artFor`'s picture. */
export function tintFor(name: string): string {
  return pick(diceFor(name), PALETTES)[1];
}

const peaks: Motif = (dice, palette) =>
  landscape(dice, palette, (level) => {
    const step = dice(13, 22);
    return times(9, (at) => `L${at * step} ${level + (at % 2 ? dice(-15, -4) : dice(-1, 6))}`).join("");
  });

const dunes: Motif = (dice, palette) =>
  landscape(dice, palette, (level) => {
    const lean = dice(6, 12) * pick(dice, [-1, 1]);
    return `V${level + lean / 2}C${dice(25, 45)} ${level - 2 * lean} ${dice(55, 75)} ${level + 2 * lean} 100 ${level - lean}`;
  });

const skyline: Motif = (dice, palette) =>
  landscape(dice, palette, (level) => times(16, () => `V${level + dice(-15, 7)}h${dice(6.5, 12)}`).join(""));

const sea: Motif = (dice, [night, dusk, glow, light]) => {
  const [sun, radius, rock] = [dice(35, 65), dice(15, 21), pick(dice, [-8, 66])];
  const glints = times(6, (row) => {
    const half = radius * (1 - row / 7) * dice(0.7, 1.1);
    return {
      path: `M${sun - half} ${81 + row * 4.2}h${2 * half}v1.3h${-2 * half}z`,
      fill: mix(light, dusk, 0.2 + row / 9),
    };
  });
  return [
    ...sunAt(sun, dice(54, 70), radius, glow, light),
    ...times(5, (band) => ({ path: `M0 ${78 + band * 9}h100V150H0z`, fill: mix(dusk, night, 0.2 + band / 5) })),
    ...glints,
    { path: `M${rock} 79l9 -7l6 1l6 -7l8 8l6 1l7 4z`, fill: night },
  ];
};

const ripples: Motif = (dice, [night, dusk, glow, light]) => {
  const [x, y] = [dice(20, 80), dice(20, 80)];
  const fills = [mix(dusk, night, 0.4), dusk, mix(dusk, glow, 0.5), glow, mix(glow, light, 0.5), light, night];
  return fills.map((fill, ring) => ({ path: disc(x, y, 82 - ring * 13), fill }));
};

const quarters: Motif = (dice, [, dusk, glow, light]) => {
  const across = pick(dice, [2, 3]);
  const side = 100 / across;
  const fills = [glow, light, mix(dusk, glow, 0.4), glow];
  return times(across * across, (cell) => {
    const [right, low] = [pick(dice, [0, 1]), pick(dice, [0, 1])];
    const [x, y] = [((cell % across) + right) * side, (Math.floor(cell / across) + low) * side];
    const [dx, dy] = [right ? -side : side, low ? -side : side];
    return {
      path: `M${x} ${y}h${dx}a${side} ${side} 0 0 ${Number(right === low)} ${-dx} ${dy}z`,
      fill: pick(dice, fills),
    };
  });
};

const swell: Motif = (dice, [night, dusk, glow, light]) => {
  const [lift, top] = [dice(14, 30) * pick(dice, [-1, 1]), dice(28, 42)];
  return [light, mix(light, glow, 0.55), glow, mix(glow, dusk, 0.5), dusk, night].map((fill, band) => {
    const level = top + band * 10;
    return { path: `M0 ${level}C35 ${level - lift} 60 ${level + lift} 100 ${level - lift / 3}V100H0z`, fill };
  });
};

const moons: Motif = (dice, [, dusk, glow, light]) => {
  const [turn, radius] = [dice(0, 2 * Math.PI), dice(25, 31)];
  return [mix(dusk, glow, 0.2), mix(dusk, glow, 0.6), glow, light].map((fill, moon) => {
    const away = (moon - 1.5) * 11;
    return { path: disc(50 + away * Math.cos(turn), 50 + away * Math.sin(turn), radius), fill };
  });
};

const voice: Motif = (dice, [, , glow, light]) =>
  times(9, (bar) => {
    const swing = Math.sin(((bar + 0.5) / 9) * Math.PI);
    const height = swing * dice(14, 52);
    const path = `M${15.5 + bar * 8} ${50 - height / 2}a2.5 2.5 0 0 1 5 0v${height}a2.5 2.5 0 0 1 -5 0z`;
    return { path, fill: mix(glow, light, swing ** 3) };
  });

/** A plain sign, since anything finer could be taken for the image itself. */
const frame: Motif = (_, [, dusk, glow]) => [
  { path: "M38 37h24a4 4 0 0 1 4 4v18a4 4 0 0 1 -4 4H38a4 4 0 0 1 -4 -4V41a4 4 0 0 1 4 -4z", fill: glow },
  { path: `M38 59l8 -11l6 7l4 -4l6 8z${disc(57, 44, 3)}`, fill: dusk },
];

/** A sun behind four ridges, which darken as they come nearer. `ridge` draws one from left to right. */
function landscape(dice: Dice, [night, dusk, glow, light]: Palette, ridge: (level: number) => string): Shape[] {
  const fills = [mix(glow, dusk, 0.45), dusk, mix(dusk, night, 0.55), night];
  return [
    ...sunAt(dice(25, 75), dice(38, 56), dice(11, 19), glow, light),
    ...fills.map((fill, depth) => ({ path: `M0 150${ridge(72 + depth * 12)}V150z`, fill })),
  ];
}

function sunAt(x: number, y: number, radius: number, glow: string, light: string): Shape[] {
  return [
    { path: disc(x, y, radius * 1.9), fill: `${glow}33` },
    { path: disc(x, y, radius * 1.4), fill: `${light}2e` },
    { path: disc(x, y, radius), fill: light },
  ];
}

function disc(x: number, y: number, radius: number): string {
  const half = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0z`;
}

function mix(from: string, to: string, share: number): string {
  return `color-mix(in oklab, ${from}, ${to} ${Math.round(share * 100)}%)`;
}

function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

function pick<Choice>(dice: Dice, choices: Choice[]): Choice {
  return choices[Math.floor(dice(0, choices.length))] as Choice;
}

function diceFor(name: string): Dice {
  let state = hashOf(name);
  return (least, most) => {
    // Stirred well, since "Part 1" and "Part 2" hash to neighbours.
    state = (state + 0x9e3779b9) | 0;
    const stirred = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return least + ((Math.imul(stirred ^ (stirred >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32) * (most - least);
  };
}
