/** The colours of the grid, for VS Code's current theme. */

/** In degrees of OKLCH. Neighbours are far apart, and the first four differ also to those who confuse red and green. */
const HUES = [250, 65, 175, 345, 110, 300, 210, 25, 270, 85, 145, 5, 128, 322, 230, 45];
const SHADES = 64;
/** How much of its colour a cell keeps while others are lit. */
const DIMMED = 0.38;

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
  /** By whether it is dimmed, then by hue, then by shade. */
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
  pixel(hue: number, shade: number, shades: number, isDimmed: boolean): number {
    const row = (hue % HUES.length) + (isDimmed ? HUES.length : 0);
    return this.pixels[row * SHADES + Math.round((shade * (SHADES - 1)) / Math.max(shades - 1, 1))] ?? 0;
  }

  /** The browser converts and blends the colours. */
  private palette(): Uint32Array {
    const canvas = new OffscreenCanvas(SHADES, 2 * HUES.length);
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) {
      return new Uint32Array();
    }
    context.fillStyle = this.background;
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (let row = 0; row < canvas.height; row++) {
      context.globalAlpha = row < HUES.length ? 1 : DIMMED;
      for (let shade = 0; shade < SHADES; shade++) {
        context.fillStyle = this.colour(row, shade / (SHADES - 1));
        context.fillRect(shade, row, 1, 1);
      }
    }
    return new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  }
}
