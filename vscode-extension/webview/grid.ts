/** A tensor as slices of rows and columns. */
import type { Layout } from "../src/layouts/shown";
import { bitsFor, Owners } from "./owners";
import { type Scheme, schemeFor } from "./schemes";

const SHORTEST_FOLD_BITS = 4;

export interface Cell {
  row: number;
  column: number;
}

export interface Size {
  rows: number;
  columns: number;
}

export class Grid implements Size {
  readonly owners: Owners;
  readonly scheme: Scheme;
  readonly rows: number;
  readonly columns: number;
  /** A tensor of rank 1 is wrapped into rows. */
  readonly isFolded: boolean;
  /** The sizes of the axes before the last two. */
  readonly slices: number[];
  /** The largest aligned rectangles that lie in one box of the scheme, and in one hue. */
  readonly box: Size;
  readonly patch: Size;
  private readonly rowShift: number;

  constructor(readonly layout: Layout) {
    const { shape } = layout;
    const last = shape.at(-1) ?? 1;
    this.owners = new Owners(layout);
    this.scheme = schemeFor(this.owners);
    this.isFolded = shape.length === 1 && last === 2 ** bitsFor(last);
    const fold = 2 ** Math.max(Math.floor(bitsFor(last) / 2), SHORTEST_FOLD_BITS);
    this.columns = this.isFolded ? Math.min(fold, last) : last;
    this.rows = shape.at(-2) ?? last / this.columns;
    this.slices = shape.slice(0, -2);
    this.rowShift = bitsFor(this.columns);
    this.box = this.largestWithin((place) => this.scheme.box(place));
    this.patch = this.largestWithin((place) => this.scheme.hue(place));
  }

  /** `slice` has an index for each of `slices`. */
  element({ row, column }: Cell, slice: number[] = []): number {
    return this.owners.element(slice) | (row << this.rowShift) | column;
  }

  /** The cell after `from` that lights up with it, in the order of reading, or the one before it. It wraps around. */
  nextInGroup(from: Cell, slice: number[], step: 1 | -1): Cell {
    const groupAt = (cell: Cell) => {
      const place = this.owners.first(this.element(cell, slice));
      return place === undefined ? undefined : this.scheme.group(place);
    };
    const [wanted, count] = [groupAt(from), this.rows * this.columns];
    for (let at = from.row * this.columns + from.column; ;) {
      at = (at + step + count) % count;
      const cell = { row: Math.floor(at / this.columns), column: at % this.columns };
      if (groupAt(cell) === wanted) {
        return cell;
      }
    }
  }

  private largestWithin(part: (place: number) => number): Size {
    const extent = (size: number, shift: number) => {
      let length = 1;
      for (; length < size; length *= 2) {
        const place = this.owners.first(length << shift);
        if (place === undefined || part(place) !== 0) {
          break;
        }
      }
      return Math.min(length, size);
    };
    return { rows: extent(this.rows, this.rowShift), columns: extent(this.columns, 0) };
  }
}
