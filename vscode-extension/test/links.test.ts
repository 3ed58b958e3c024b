import assert from "node:assert/strict";
import { test } from "node:test";
import { type Change, Links, moved } from "../src/preview/links";

const at = (line: number, character: number) => ({ line, character });
const change = (from: [number, number], to: [number, number], text: string): Change => ({
  range: { start: at(...from), end: at(...to) },
  text,
});
const example = () => new Links([null, [5, 6], [2, 2], [5, 6], [8, 8]]);

test("an op's lines are linked to all the lines made from it, from either side", () => {
  const links = example();
  assert.deepEqual(
    links.all.map(({ source }) => source),
    [[2], [5, 6], [8]],
  );
  assert.deepEqual(links.at("source", 6), { source: [5, 6], output: [1, 3], rank: 1 });
  assert.equal(links.at("output", 3), links.at("source", 5));
  assert.equal(links.at("output", 0), undefined);
  assert.equal(links.at("source", 7), undefined);
});

test("links follow lines that are added and removed", () => {
  const links = example();
  links.follow(change([2, 20], [2, 20], "\r\nnew\r\n"));
  assert.deepEqual(
    links.all.map(({ source }) => source),
    [[2], [7, 8], [10]],
  );
  links.follow(change([7, 0], [9, 0], ""));
  assert.deepEqual(
    links.all.map(({ source }) => source),
    [[2], [], [8]],
  );
  assert.deepEqual(links.at("source", 8)?.output, [4]);
});

test("a position stays with its text", () => {
  assert.deepEqual(moved(at(3, 4), change([3, 5], [9, 0], "")), at(3, 4));
  assert.deepEqual(moved(at(3, 4), change([3, 0], [3, 1], "abc")), at(3, 6));
  assert.deepEqual(moved(at(3, 4), change([3, 4], [3, 4], "a\n  ")), at(4, 2));
  assert.deepEqual(moved(at(3, 4), change([0, 1], [1, 0], "")), at(2, 4));
  assert.deepEqual(moved(at(3, 4), change([2, 1], [5, 0], "x")), at(2, 1));
});
