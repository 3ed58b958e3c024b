/** What the server says of layouts, which the webview draws. docs/layouts.md describes it. */

export type Bases = number[][];

export interface Layout {
  type: string;
  shape: number[];
  register: Bases;
  lane: Bases;
  warp: Bases;
  block: Bases;
  /** Only a tensor in workgroup memory has these. */
  offset?: Bases;
  elementBits?: number;
  summary: string;
}

export interface Shown {
  /** One, or the operand's and the result's of a conversion. */
  layouts: Layout[];
  /** How far a conversion takes the elements. */
  movement?: string;
}

/** To the webview. A problem comes while the source is edited, and leaves the last drawing in place. */
export type Message = { shown: Shown; isUpdate: boolean } | { problem: string };
