import type { ITheme } from "@xterm/xterm";

const selectionBackground = "#f7931a55";

export const DARK: ITheme = {
  background: "#0a0a0a",
  foreground: "#f2f0ed",
  cursor: "#f7931a",
  selectionBackground,
  red: "#f87171",
  green: "#34d399",
  yellow: "#fbbf24",
  blue: "#60a5fa",
  magenta: "#c084fc",
  cyan: "#22d3ee",
};

export const LIGHT: ITheme = {
  background: "#faf9f6",
  foreground: "#1c1a17",
  cursor: "#c96a00",
  cursorAccent: "#faf9f6",
  selectionBackground,
  red: "#bb1f1f",
  green: "#047350",
  yellow: "#945500",
  blue: "#1d56d0",
  magenta: "#7e22ce",
  cyan: "#0e7490",
};
