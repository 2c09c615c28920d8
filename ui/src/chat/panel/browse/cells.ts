export interface CellShape {
  /** A row holds as many cells as fit. */
  minWidth: number;
  /** The picture's height over its width, or 0 for a row of text. */
  artRatio: number;
  textHeight: number;
  gap: number;
}

export const POSTER: CellShape = { minWidth: 108, artRatio: 1.5, textHeight: 46, gap: 14 };
export const SQUARE: CellShape = { minWidth: 108, artRatio: 1, textHeight: 46, gap: 14 };
export const PHOTO: CellShape = { minWidth: 140, artRatio: 0.75, textHeight: 46, gap: 12 };
export const PORTRAIT: CellShape = { minWidth: 90, artRatio: 1, textHeight: 48, gap: 16 };
export const ROW: CellShape = { minWidth: Infinity, artRatio: 0, textHeight: 54, gap: 0 };
export const EPISODE: CellShape = { ...ROW, textHeight: 80 };
export const TRACK: CellShape = { ...ROW, textHeight: 44 };
export const STORY: CellShape = { minWidth: 320, artRatio: 0, textHeight: 122, gap: 10 };
