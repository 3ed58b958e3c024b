/** What the pointer and the keys do in a pane. */
import type { Cell } from "./grid";
import type { Pane } from "./pane";
import type { View } from "./view";

/** A touchpad sends many small turns of the wheel. */
const WHEEL_PER_STEP = 40;
const ORIGIN = { row: 0, column: 0 };

export function listen(view: View, pane: Pane): void {
  const { viewport } = pane;
  let turned = 0;
  viewport.addEventListener("pointermove", (event) => view.hover(pane.cellAt(event, view.zoom)));
  viewport.addEventListener("pointerleave", () => view.hover(undefined));
  viewport.addEventListener("click", (event) => view.select(pane.cellAt(event, view.zoom), pane));
  viewport.addEventListener("scroll", () => view.scrollAs(pane));
  viewport.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey || event.metaKey) {
        event.preventDefault();
        turned += event.deltaY;
        if (Math.abs(turned) >= WHEEL_PER_STEP) {
          view.magnify(turned < 0 ? 1 : -1, pane.offsetOf(event));
          turned = 0;
        }
      }
    },
    { passive: false },
  );
  viewport.addEventListener("keydown", (event) => {
    if (press(view, pane, event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  });
}

/** Whether the key is ours. VS Code keeps those with Ctrl or Alt, but some keyboards need both for a bracket. */
function press(view: View, pane: Pane, event: KeyboardEvent): boolean {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  const action = actions(view, pane)[event.key];
  const isOurs = !isShortcut || (event.altKey && "[]".includes(event.key));
  if (action && isOurs) {
    action();
  }
  return action !== undefined && isOurs;
}

function actions(view: View, pane: Pane): Partial<Record<string, () => void>> {
  const { cursor, slice } = view.state;
  const page = Math.max(Math.floor(pane.room.height / view.zoom) - 1, 1);
  // The first key only brings the cursor.
  const move = (to: (from: Cell) => Cell) => () => view.select(cursor ? to(cursor) : ORIGIN, pane);
  const step = (rows: number, columns: number) =>
    move(({ row, column }) => ({ row: row + rows, column: column + columns }));
  return {
    ArrowUp: step(-1, 0),
    ArrowDown: step(1, 0),
    ArrowLeft: step(0, -1),
    ArrowRight: step(0, 1),
    PageUp: step(-page, 0),
    PageDown: step(page, 0),
    Home: step(0, -Infinity),
    End: step(0, Infinity),
    n: move((from) => pane.grid.nextInGroup(from, slice, 1)),
    N: move((from) => pane.grid.nextInGroup(from, slice, -1)),
    Escape: cursor && (() => view.select(undefined, pane)),
    "+": () => view.magnify(1),
    "=": () => view.magnify(1),
    "-": () => view.magnify(-1),
    "0": () => view.fit(),
    "[": () => view.turn(-1),
    "]": () => view.turn(1),
  };
}
