/** Paints the part of a grid that is in sight, so that a frame costs no more for a larger tensor. */
import type { Cell, Grid, Size } from "./grid";
import type { Emphasis, Theme } from "./theme";

/** The room for the rulers, in pixels. */
export const MARGIN = { left: 40, top: 18 };
/** The cell size, in pixels, from which each element has its own label. */
const DETAILED = 36;
const LOWEST_LABEL = 10;
const WIDEST_LABEL = 30;
const NARROWEST_BORDERED = 4;
const NARROWEST_OUTLINED = 6;

export interface Frame {
  grid: Grid;
  theme: Theme;
  slice: number[];
  /** The side of a cell. All lengths are in CSS pixels. */
  zoom: number;
  scroll: { left: number; top: number };
  width: number;
  height: number;
  pointed: Cell | undefined;
}

export class Painting {
  private readonly first: Cell;
  private readonly end: Cell;
  /** The group that is lit. */
  private readonly lit: number | undefined;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly frame: Frame,
  ) {
    const { grid, zoom, scroll, width, height, pointed } = frame;
    this.first = { row: Math.floor(scroll.top / zoom), column: Math.floor(scroll.left / zoom) };
    this.end = {
      row: Math.min(Math.ceil((scroll.top + height - MARGIN.top) / zoom), grid.rows),
      column: Math.min(Math.ceil((scroll.left + width - MARGIN.left) / zoom), grid.columns),
    };
    const place = pointed && this.placeAt(pointed);
    this.lit = place === undefined ? undefined : grid.scheme.group(place);
  }

  paint(): void {
    const { context, frame } = this;
    const { grid, theme, zoom } = frame;
    context.clearRect(0, 0, frame.width, frame.height);
    if (this.end.row <= this.first.row || this.end.column <= this.first.column) {
      return;
    }
    context.textBaseline = "middle";
    context.save();
    context.beginPath();
    context.rect(MARGIN.left - 2, MARGIN.top - 2, frame.width, frame.height);
    context.clip();
    this.fill();
    if (zoom >= 2 * NARROWEST_BORDERED) {
      this.borders({ rows: 1, columns: 1 }, zoom >= DETAILED ? 0.4 : 0.16);
    }
    this.borders(grid.box, theme.isHighContrast ? 1 : 0.6);
    this.borders(grid.patch, 1);
    this.outlines();
    this.cursor();
    this.labels();
    context.restore();
    this.rulers();
  }

  private x(column: number): number {
    return MARGIN.left + column * this.frame.zoom - Math.round(this.frame.scroll.left);
  }

  private y(row: number): number {
    return MARGIN.top + row * this.frame.zoom - Math.round(this.frame.scroll.top);
  }

  private placeAt(cell: Cell): number | undefined {
    return this.frame.grid.owners.first(this.frame.grid.element(cell, this.frame.slice));
  }

  private emphasis(place: number): Emphasis {
    return this.lit === undefined ? "plain" : this.frame.grid.scheme.group(place) === this.lit ? "lit" : "dimmed";
  }

  /** One pixel for each cell, scaled up. The place of a cell is that of its row xor that of its column. */
  private fill(): void {
    const { first, end, context } = this;
    const { grid, theme, slice, zoom } = this.frame;
    const { owners, scheme } = grid;
    const image = new ImageData(end.column - first.column, end.row - first.row);
    const pixels = new Uint32Array(image.data.buffer);
    const columns = Array.from({ length: image.width }, (_, at) => owners.solve(first.column + at));
    for (let row = first.row, at = 0; row < end.row; row++) {
      const start = owners.solve(grid.element({ row, column: 0 }, slice));
      for (const column of columns) {
        if (start.rest === column.rest) {
          const place = start.place ^ column.place;
          pixels[at] = theme.pixel(scheme.hue(place), scheme.shade(place), scheme.shades, this.emphasis(place));
        }
        at++;
      }
    }
    const small = new OffscreenCanvas(image.width, image.height);
    small.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(small, this.x(first.column), this.y(first.row), image.width * zoom, image.height * zoom);
  }

  private borders(size: Size, opacity: number): void {
    const { first, end, context } = this;
    const { theme, zoom } = this.frame;
    const [left, top] = [this.x(first.column), this.y(first.row)];
    context.beginPath();
    if (Math.min(size.rows, size.columns) * zoom >= NARROWEST_BORDERED) {
      for (const row of multiples(size.rows, first.row + 1, end.row)) {
        context.rect(left, this.y(row), this.x(end.column) - left, 1);
      }
      for (const column of multiples(size.columns, first.column + 1, end.column)) {
        context.rect(this.x(column), top, 1, this.y(end.row) - top);
      }
    }
    context.fillStyle = theme.background;
    context.globalAlpha = opacity;
    context.fill();
    context.globalAlpha = 1;
  }

  private *boxes({ rows, columns }: Size): Generator<Cell & { place: number }> {
    const { first, end } = this;
    for (const row of multiples(rows, first.row - rows + 1, end.row)) {
      for (const column of multiples(columns, first.column - columns + 1, end.column)) {
        const place = this.placeAt({ row, column });
        if (place !== undefined) {
          yield { row, column, place };
        }
      }
    }
  }

  private labels(): void {
    const { context } = this;
    const { grid, theme, zoom } = this.frame;
    const size = zoom >= DETAILED ? { rows: 1, columns: 1 } : grid.box;
    const [width, height] = [size.columns * zoom, size.rows * zoom];
    const fontSize = Math.min(height - 1, width < 2 * LOWEST_LABEL ? 9 : 11);
    context.font = `${String(fontSize)}px ${theme.font}`;
    context.textAlign = "center";
    // All boxes get the same kind of label, so the choice goes by the highest place.
    const highest = 2 ** grid.owners.fields.reduce((sum, { bases }) => sum + bases.length, 0) - 1;
    const kind = grid.scheme.labels(highest).findIndex((label) => context.measureText(`${label} `).width <= width);
    if (height < LOWEST_LABEL || (kind < 0 && zoom < DETAILED)) {
      return;
    }
    const isWhole = zoom >= DETAILED || grid.scheme.lightsBoxes;
    for (const { row, column, place } of this.boxes(size)) {
      if (this.isCrossedByCursor({ row, column }, size)) {
        continue;
      }
      const lines = zoom >= DETAILED ? grid.scheme.details(place) : grid.scheme.labels(place).slice(kind, kind + 1);
      const isOnDimmed = isWhole ? this.emphasis(place) === "dimmed" : this.lit !== undefined;
      context.fillStyle = isOnDimmed ? theme.foreground : theme.ink;
      lines.forEach((line, at) => {
        const y = this.y(row) + height / 2 + 1 + (at - (lines.length - 1) / 2) * (fontSize + 2);
        context.fillText(line, this.x(column) + width / 2 + 0.5, y, width - 3);
      });
    }
  }

  private isCrossedByCursor({ row, column }: Cell, { rows, columns }: Size): boolean {
    const { pointed, zoom } = this.frame;
    const isNear = (at: number, start: number, length: number, reach: number) =>
      Math.abs(at + 0.5 - start - length / 2) * zoom < Math.min((length * zoom) / 2, reach + zoom / 2);
    return (
      pointed !== undefined &&
      rows * columns > 1 &&
      isNear(pointed.row, row, rows, LOWEST_LABEL / 2) &&
      isNear(pointed.column, column, columns, WIDEST_LABEL / 2)
    );
  }

  /** So that what is lit does not depend on colour alone. */
  private outlines(): void {
    const { context } = this;
    const { grid, theme, zoom } = this.frame;
    const size = grid.scheme.lightsBoxes ? grid.box : { rows: 1, columns: 1 };
    if (this.lit === undefined || Math.min(size.rows, size.columns) * zoom < NARROWEST_OUTLINED) {
      return;
    }
    context.strokeStyle = theme.foreground;
    context.lineWidth = 1;
    for (const { row, column, place } of this.boxes(size)) {
      if (this.emphasis(place) === "lit") {
        context.strokeRect(this.x(column) + 0.5, this.y(row) + 0.5, size.columns * zoom, size.rows * zoom);
      }
    }
  }

  /** A dark ring in a bright one, or the reverse. A small cell gets them at some distance, where they are seen. */
  private cursor(): void {
    const { context } = this;
    const { pointed, theme, zoom } = this.frame;
    if (!pointed) {
      return;
    }
    const ring = (colour: string, width: number, gap: number) => {
      const side = zoom + 2 * gap + 1;
      context.strokeStyle = colour;
      context.lineWidth = width;
      context.strokeRect(this.x(pointed.column) - gap, this.y(pointed.row) - gap, side, side);
    };
    const distance = zoom < NARROWEST_OUTLINED ? 3 : 0;
    ring(theme.foreground, 2, distance + 1);
    ring(theme.background, 1, distance - 0.5);
  }

  private rulers(): void {
    const { first, end, context } = this;
    const { grid, theme, zoom } = this.frame;
    const stepFor = (room: number) => 2 ** Math.max(Math.ceil(Math.log2(room / zoom)), 0);
    context.font = `10px ${theme.font}`;
    context.fillStyle = theme.muted;
    context.textAlign = "right";
    for (const row of multiples(stepFor(16), first.row, end.row)) {
      const y = this.y(row) + Math.max(zoom / 2, 4) + 1;
      if (y > MARGIN.top) {
        context.fillText(String(grid.isFolded ? row * grid.columns : row), MARGIN.left - 5, y, MARGIN.left - 6);
      }
    }
    const nameOf = (column: number) => (grid.isFolded && grid.rows > 1 ? "+" : "") + String(column);
    const step = stepFor(context.measureText(nameOf(grid.columns)).width + 8);
    context.textAlign = "center";
    for (const column of multiples(step, first.column, end.column)) {
      const x = this.x(column) + zoom / 2;
      if (x >= MARGIN.left) {
        context.fillText(nameOf(column), x, MARGIN.top / 2);
      }
    }
  }
}

function* multiples(step: number, from: number, end: number): Generator<number> {
  for (let each = Math.abs(Math.ceil(from / step)) * step; each < end; each += step) {
    yield each;
  }
}
