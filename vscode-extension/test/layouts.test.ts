import assert from "node:assert/strict";
import { test } from "node:test";
import type { Layout } from "../src/layouts/shown";
import { Grid } from "../webview/grid";
import { Owners } from "../webview/owners";

function layout(shape: number[], bases: Partial<Layout>): Layout {
  return { type: "", summary: "", shape, register: [], lane: [], warp: [], block: [], ...bases };
}

function described(grid: Grid, row: number, column: number, slice: number[] = []): string | undefined {
  const place = grid.owners.first(grid.element({ row, column }, slice));
  return place === undefined ? undefined : grid.scheme.describe(place);
}

test("the first owner and the copies are those that trying every place finds", () => {
  let seed = 1;
  const below = (end: number) => (seed = (seed * 48271) % 2147483647) % end;
  for (let trial = 0; trial < 200; trial++) {
    const shape = Array.from({ length: 1 + below(3) }, () => 1 << below(3));
    const some = () => Array.from({ length: below(3) }, () => shape.map(below));
    const owners = new Owners(layout(shape, { register: some(), lane: some(), warp: some(), block: some() }));
    const bases = owners.fields.flatMap((field) => field.bases.map((basis) => owners.element(basis)));
    const held = Array.from({ length: 1 << bases.length }, (_, place) =>
      bases.reduce((element, basis, bit) => (place & (1 << bit) ? element ^ basis : element), 0),
    );
    for (let element = 0; element < shape.reduce((a, b) => a * b); element++) {
      assert.equal(owners.first(element) ?? -1, held.indexOf(element));
    }
    assert.equal(held.filter((element) => element === 0).length, 2 ** owners.copies.length);
    assert.ok(owners.copies.every((copy) => held[copy] === 0));
  }
});

test("all the owners of a replicated element are named", () => {
  const grid = new Grid(layout([8], { register: [[1]], lane: [[0], [0], [2]], warp: [[4], [0]] }));
  assert.equal(described(grid, 0, 7), "warps 1, 3 · lanes 4-7 · register 1 (8 threads)");
  assert.deepEqual(grid.scheme.legend(), [
    [0, "warps 0, 2"],
    [1, "warps 1, 3"],
  ]);
});

test("owners that are no product of lanes and warps are named one by one", () => {
  const grid = new Grid(layout([2], { lane: [[1]], warp: [[1]] }));
  assert.equal(described(grid, 0, 1), "warp 0 · lane 1 · register 0; warp 1 · lane 0 · register 0 (2 threads)");
});

test("an element in workgroup memory has an offset and banks", () => {
  const offset = [[0, 1], [0, 2], [0, 4], [0, 8], [1, 8]];
  const grid = new Grid(layout([2, 16], { offset, elementBits: 64 }));
  assert.equal(described(grid, 1, 1), "offset 25 · byte 200 · banks 18, 19");
  assert.deepEqual(grid.box, { rows: 1, columns: 2 });
  assert.equal(described(new Grid(layout([2, 16], { offset })), 1, 1), "offset 25");
});

test("rank 1 is wrapped, and higher ranks have slices", () => {
  const line = new Grid(layout([64], { lane: [[1], [2], [4], [8], [16]] }));
  assert.deepEqual([line.rows, line.columns], [4, 16]);
  assert.equal(described(line, 1, 2), "warp 0 · lane 18 · register 0");
  assert.equal(described(line, 2, 0), undefined);

  const stack = new Grid(layout([3, 2, 2], { register: [[0, 1, 0]], lane: [[0, 0, 1]], warp: [[1, 0, 0], [2, 0, 0]] }));
  assert.equal(described(stack, 1, 0, [2]), "warp 2 · lane 0 · register 1");
  assert.deepEqual(stack.nextInGroup({ row: 1, column: 1 }, [2], 1), { row: 0, column: 1 });
});
