/** What the colours and labels of a grid stand for: threads, or the banks of workgroup memory. */
import { type Field, type Owners, span, valueIn } from "./owners";
import { numbered, placesLike } from "./words";

const BANKS = 32;
const BANK_BITS = 32;
const BANKS_OF_A_HUE = 4;
const MOST_IN_LEGEND = 32;

/** Each function takes the first place of an element. */
export interface Scheme {
  /** Elements of one group light up together. */
  group(place: number): number;
  /** Neighbours in one box share a border and a label. */
  box(place: number): number;
  /** Whether all of a box is in one group. */
  readonly lightsBoxes: boolean;
  hue(place: number): number;
  /** From 0 to `shades`, less one. */
  shade(place: number): number;
  readonly shades: number;
  /** For a box, the fullest first. */
  labels(place: number): string[];
  /** The two lines of an element that has room for them. */
  details(place: number): [string, string];
  describe(place: number): string;
  /** A name for each hue in use. */
  legend(): [hue: number, name: string][];
  /** What the shades and the labels mean. */
  readonly key: string;
}

export function schemeFor(owners: Owners): Scheme {
  const [low, lane, warp, block] = owners.fields as [Field, Field, Field?, Field?];
  return warp && block ? byThread(owners, [low, lane, warp, block]) : byBank(owners, low);
}

function byThread(owners: Owners, [register, lane, warp, block]: [Field, Field, Field, Field]): Scheme {
  const thread = (place: number) => place >> lane.shift;
  const hue = (place: number) => place >> warp.shift;
  const [laneOf, warpOf] = [(place: number) => valueIn(lane, place), (place: number) => valueIn(warp, place)];
  const sharing = 2 ** owners.copies.filter(thread).length;
  return {
    group: thread,
    box: thread,
    lightsBoxes: true,
    hue,
    shade: laneOf,
    shades: 2 ** lane.bases.length,
    labels: (place) => [[warpOf(place), laneOf(place)].join(":"), String(laneOf(place))],
    details: (place) => [[warpOf(place), laneOf(place)].join(":"), `r${String(valueIn(register, place))}`],
    describe: (place) => placesLike(owners, place) + (sharing > 1 ? ` (${String(sharing)} threads)` : ""),
    legend() {
      const bases = owners.fields.flatMap((field) => field.bases);
      const drawn = span(bases.map((basis) => hue(owners.solve(owners.element(basis)).place)));
      const twins = span(owners.copies.map(hue));
      return drawn.slice(0, MOST_IN_LEGEND).map((each) => {
        const named = (field: Field) => {
          const values = new Set(twins.map((twin) => valueIn(field, (twin ^ each) << warp.shift)));
          return numbered(field.name, [...values].sort((a, b) => a - b));
        };
        return [each, (block.bases.length > 0 ? [block, warp] : [warp]).map(named).join(" · ")];
      });
    },
    key: "Higher lanes are darker. Labels are warp:lane or the lane, and r the register.",
  };
}

function byBank(owners: Owners, offset: Field): Scheme {
  const bits = owners.layout.elementBits;
  const offsetOf = (place: number) => valueIn(offset, place);
  // Without the width of an element, the colours still show the order of the offsets.
  const bank = (place: number) => Math.floor((offsetOf(place) * (bits ?? BANK_BITS)) / BANK_BITS) % BANKS;
  const inBox = Math.max((BANKS_OF_A_HUE * BANK_BITS) / (bits ?? BANK_BITS), 1);
  const bankName = (place: number) => {
    const count = Math.ceil((bits ?? 0) / BANK_BITS);
    return numbered("bank", Array.from({ length: count }, (_, at) => bank(place) + at));
  };
  return {
    group: (place) => (bits ? (place >> offset.bases.length) * BANKS + bank(place) : place),
    box: (place) => Math.floor(place / inBox),
    lightsBoxes: false,
    hue: (place) => Math.floor(bank(place) / BANKS_OF_A_HUE),
    shade: (place) => bank(place) % BANKS_OF_A_HUE,
    shades: BANKS_OF_A_HUE,
    labels: (place) => [String(offsetOf(place))],
    details: (place) => [String(offsetOf(place)), bits ? `b${String(bank(place))}` : ""],
    describe(place) {
      const byte = `byte ${String(Math.floor((offsetOf(place) * (bits ?? 0)) / 8))}`;
      return [placesLike(owners, place), ...(bits ? [byte, bankName(place)] : [])].join(" · ");
    },
    legend: () =>
      Array.from({ length: bits ? BANKS / BANKS_OF_A_HUE : 0 }, (_, hue) => {
        const first = hue * BANKS_OF_A_HUE;
        return [hue, `${hue ? "" : "banks "}${[first, first + BANKS_OF_A_HUE - 1].join("-")}`];
      }),
    key: "A label is the offset, in elements, at which its box starts.",
  };
}
