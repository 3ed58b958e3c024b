/** The colours of the grid, for VS Code's current theme. */

/** In degrees of OKLCH. Neighbours are far apart, and the first four differ also to those who confuse red and green. */
const HUES = [250, 65, 175, 345, 110, 300, 210, 25, 270, 85, 145, 5, 128, 322, 230, 45];
const SHADES = 64;
/** How much of its colour a cell keeps while others are lit. */
const DIMMED = 0.34;
const EMPHASES = ["plain", "dimmed", "lit"] as const;

export type Emphasis = (typeof EMPHASES)[number];

export class Theme {
  readonly background: string;
  readonly foreground: string;
  readonly muted: string;
  readonly font: string;
  readonly isHighContrast = document.body.classList.contains("vscode-high-contrast");
  /** For text on a cell that is not dimmed. */
  readonly ink = "#000000";
  private readonly isLight = ["vscode-light", "vscode-high-contrast-light"].some((name) =>
    document.body.classList.contains(name),
  );
  /** By emphasis, then by hue, then by shade. */
  private readonly pixels: Uint32Array;

  constructor() {
    const style = getComputedStyle(document.body);
    const variable = (name: string) => style.getPropertyValue(`--vscode-${name}`);
    this.background = variable("editor-background");
    this.foreground = variable("editor-foreground");
    this.muted = this.isHighContrast ? this.foreground : variable("descriptionForeground");
    this.font = variable("editor-font-family");
    this.pixels = this.palette();
  }

  /** For CSS. `depth` goes from 0, the lightest, to 1. */
  colour(hue: number, depth: number): string {
    const lightness = (this.isLight ? 0.92 : 0.86) - 0.22 * depth;
    return `oklch(${[lightness, 0.06 + 0.08 * depth, HUES[hue % HUES.length]].join(" ")})`;
  }

  /** As an `ImageData` holds it. */
  pixel(hue: number, shade: number, shades: number, emphasis: Emphasis): number {
    const row = (hue % HUES.length) + EMPHASES.indexOf(emphasis) * HUES.length;
    return this.pixels[row * SHADES + Math.round((shade * (SHADES - 1)) / Math.max(shades - 1, 1))] ?? 0;
  }

  /** The browser converts and blends the colours. */
  private palette(): Uint32Array {
    const canvas = new OffscreenCanvas(SHADES, EMPHASES.length * HUES.length);
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) {
      return new Uint32Array();
    }
    // A lit cell has the shade that is furthest from the dimmed ones.
    const litDepth = this.isLight ? 1 : 0.2;
    context.fillStyle = this.background;
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (let row = 0; row < canvas.height; row++) {
      const emphasis = EMPHASES[Math.floor(row / HUES.length)];
      context.globalAlpha = emphasis === "dimmed" ? DIMMED : 1;
      for (let shade = 0; shade < SHADES; shade++) {
        context.fillStyle = this.colour(row, emphasis === "lit" ? litDepth : shade / (SHADES - 1));
        context.fillRect(shade, row, 1, 1);
      }
    }
    return new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  }
}
