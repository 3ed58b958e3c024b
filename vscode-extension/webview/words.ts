/** Names the owners of an element. */
import { type Field, type Owners, span, valueIn } from "./owners";

const MOST_NAMED = 64;

/** As in `lanes 0-3, 8`. The numbers ascend. */
export function numbered(noun: string, numbers: number[]): string {
  const runs: number[][] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run?.at(-1) === number - 1) {
      run.push(number);
    } else {
      runs.push([number]);
    }
  }
  const parts = runs.flatMap((run) => (run.length > 2 ? [[run[0], run.at(-1)].join("-")] : run.map(String)));
  const named = parts.slice(0, MOST_NAMED).join(", ") + (parts.length > MOST_NAMED ? ", …" : "");
  return `${noun}${numbers.length > 1 ? "s" : ""} ${named}`;
}

function namedFields(owners: Owners): Field[] {
  return owners.fields.filter(({ name, bases }) => name !== "block" || bases.length > 0).reverse();
}

/** All the places that hold the same element as `first`. */
export function placesLike(owners: Owners, first: number): string {
  const fields = namedFields(owners);
  const fieldsOf = (copy: number) => fields.filter((field) => valueIn(field, copy) !== 0).length;
  // A copy that changes two fields at once ties them together, so that each needs an entry of its own.
  const tied = owners.copies.filter((copy) => fieldsOf(copy) > 1);
  const free = owners.copies.filter((copy) => fieldsOf(copy) === 1);
  const entries = span(tied.slice(0, Math.log2(MOST_NAMED))).map((copy) =>
    fields
      .map((field) => {
        const others = span(free.map((each) => valueIn(field, each)));
        const values = others.map((other) => other ^ valueIn(field, first ^ copy));
        return numbered(field.name, values.sort((a, b) => a - b));
      })
      .join(" · "),
  );
  return entries.join("; ") + (2 ** tied.length > MOST_NAMED ? "; …" : "");
}
