/**
 * Inverts a layout: from an element to the places that hold it.
 *
 * A place is one number, with the register or the offset in its lowest bits, then the lane, the warp and the block.
 * An element is one number too, with the last axis in its lowest bits. The layout is linear in these bits, under xor.
 */
import type { Bases, Layout } from "../src/layouts/shown";

export interface Field {
  name: "register" | "lane" | "warp" | "block" | "offset";
  bases: Bases;
  shift: number;
}

export function bitsFor(size: number): number {
  return 32 - Math.clz32(size - 1);
}

export function valueIn(field: Field, place: number): number {
  return (place >> field.shift) & ((1 << field.bases.length) - 1);
}

/** All that the vectors give under xor, in ascending order. */
export function span(vectors: number[]): number[] {
  const reached = new Set([0]);
  for (const vector of vectors) {
    for (const each of reached.has(vector) ? [] : [...reached]) {
      reached.add(each ^ vector);
    }
  }
  return [...reached].sort((a, b) => a - b);
}

export class Owners {
  readonly fields: Field[] = [];
  /** Two places hold the same element if they differ by an xor of some of these. */
  readonly copies: number[] = [];
  /** Where the bits of each axis start in an element. */
  readonly shifts: number[];
  /** By the highest bit of the element. */
  private readonly pivots: ({ element: number; place: number } | undefined)[] = [];

  constructor(readonly layout: Layout) {
    const { shape, offset } = layout;
    this.shifts = shape.map((_, axis) => shape.slice(axis + 1).reduce((sum, size) => sum + bitsFor(size), 0));
    let shift = 0;
    for (const name of offset ? (["offset", "block"] as const) : (["register", "lane", "warp", "block"] as const)) {
      const bases = layout[name] ?? [];
      this.fields.push({ name, bases, shift });
      for (const basis of bases) {
        this.add(this.element(basis), 1 << shift++);
      }
    }
  }

  element(index: number[]): number {
    return index.reduce((element, each, axis) => element | (each << (this.shifts[axis] ?? 0)), 0);
  }

  index(element: number): number[] {
    return this.layout.shape.map((size, axis) => (element >> (this.shifts[axis] ?? 0)) & ((1 << bitsFor(size)) - 1));
  }

  /** The lowest place that holds the element. That holds only if no `rest` is left. Both are linear in the element. */
  solve(element: number): { place: number; rest: number } {
    let [place, rest] = [0, element];
    for (let bit = this.pivots.length - 1; bit >= 0; bit--) {
      const pivot = this.pivots[bit];
      if (pivot && rest & (1 << bit)) {
        rest ^= pivot.element;
        place ^= pivot.place;
      }
    }
    return { place, rest };
  }

  first(element: number): number | undefined {
    const { place, rest } = this.solve(element);
    return rest ? undefined : place;
  }

  private add(element: number, bit: number): void {
    const { place, rest } = this.solve(element);
    if (rest) {
      this.pivots[31 - Math.clz32(rest)] = { element: rest, place: place ^ bit };
    } else {
      this.copies.push(place ^ bit);
    }
  }
}
