/** The panes of one answer, with the cursor, the zoom and the slice that they share. */
import type { Shown } from "../src/layouts/shown";
import { make } from "./dom";
import type { Cell, Grid } from "./grid";
import { Pane } from "./pane";
import { Theme } from "./theme";

/** The sides of a cell, in pixels. */
const ZOOMS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 36, 48, 64];
const LARGEST_FITTED = 36;
const READABLE = 12;
const SCROLL_BAR = 14;
/** Browsers lay out nothing that is much longer, in pixels. */
const LONGEST_EXTENT = 2 ** 24;
const KEYS = "Arrows: move · N: next lit cell · +, −, 0: zoom";

/** What outlives the page. */
export interface State {
  shown: Shown;
  slice: number[];
  /** Absent until the user zooms. */
  zoom?: number | "fit";
  cursor?: Cell;
  scroll?: { left: number; top: number };
}

export class View {
  readonly panes: Pane[];
  /** The panes' grids have one size. */
  readonly grid: Grid;
  zoom = 1;
  private theme = new Theme();
  private hovered: Cell | undefined;
  private frame: number | undefined;
  private readonly pickers: HTMLInputElement[];
  private readonly spoken = make("div", { class: "spoken", role: "status" });
  private readonly problem = make("p", { class: "problem", role: "alert" });
  private readonly sizes = new ResizeObserver(() => this.layOut());

  constructor(
    readonly state: State,
    private readonly save: (state: State) => void,
  ) {
    const { layouts, movement } = state.shown;
    this.panes = layouts.map((layout, at) => new Pane(layout, layouts.length > 1 ? ["From", "To"][at] : undefined));
    this.grid = (this.panes[0] as Pane).grid;
    this.pickers = this.grid.slices.map((size, axis) => this.picker(size, axis));
    const main = make("main", {}, ...this.panes.map((pane) => pane.element));
    document.body.replaceChildren(this.header(movement), this.problem, main, this.footer(), this.spoken);
    this.recolour(this.theme);
    this.layOut();
    for (const pane of this.panes) {
      pane.viewport.scrollTo(state.scroll);
      this.sizes.observe(pane.viewport);
    }
  }

  dispose(): void {
    this.sizes.disconnect();
    cancelAnimationFrame(this.frame ?? 0);
  }

  recolour(theme: Theme): void {
    this.theme = theme;
    this.panes.forEach((pane) => pane.showLegend(theme));
    this.redraw();
  }

  /** Says why the drawing is out of date, or with nothing, that it is not. */
  complain(problem?: string): void {
    this.problem.textContent = problem ? `This is out of date: ${problem}` : "";
  }

  hover(cell: Cell | undefined): void {
    if (cell?.row !== this.hovered?.row || cell?.column !== this.hovered?.column) {
      this.hovered = cell;
      this.redraw();
    }
  }

  /** Puts the cursor on the nearest cell that there is, and says that cell to a screen reader. */
  select(cell: Cell | undefined, pane: Pane): void {
    const { rows, columns } = this.grid;
    this.hovered = undefined;
    this.state.cursor = cell && { row: clamp(cell.row, rows), column: clamp(cell.column, columns) };
    if (this.state.cursor) {
      pane.reveal(this.state.cursor, this.zoom);
      this.scrollAs(pane);
    }
    this.speak();
    this.changed();
  }

  /** The others follow it. */
  scrollAs(leader: Pane): void {
    const { scrollLeft: left, scrollTop: top } = leader.viewport;
    if (left !== this.state.scroll?.left || top !== this.state.scroll.top) {
      this.state.scroll = { left, top };
      this.panes.filter((pane) => pane !== leader).forEach((pane) => pane.viewport.scrollTo({ left, top }));
      this.changed();
    }
  }

  /** Steps through the slices as a counter would, the last axis first. */
  turn(step: 1 | -1): void {
    const { slice } = this.state;
    for (const [axis, size] of [...this.grid.slices.entries()].reverse()) {
      const next = (slice[axis] ?? 0) + step;
      slice[axis] = (next + size) % size;
      if (slice[axis] === next) {
        break;
      }
    }
    this.pickers.forEach((picker, axis) => (picker.valueAsNumber = slice[axis] ?? 0));
    this.speak();
    this.changed();
  }

  /** What is at `fixed`, from the corner of the cells in sight, stays there. By default the cursor does. */
  magnify(step: 1 | -1, fixed?: { x: number; y: number }): void {
    const longest = Math.max(this.grid.rows, this.grid.columns);
    const possible = ZOOMS.filter((zoom) => zoom * longest <= LONGEST_EXTENT);
    const [before, pane] = [this.zoom, this.panes[0] as Pane];
    const { scrollLeft, scrollTop } = pane.viewport;
    const { row, column } = this.state.cursor ?? { row: scrollTop / before, column: scrollLeft / before };
    const { x, y } = fixed ?? { x: column * before - scrollLeft, y: row * before - scrollTop };
    this.state.zoom = possible[clamp(possible.indexOf(before) + step, possible.length)];
    this.layOut();
    const scale = this.zoom / before;
    pane.viewport.scrollTo((scrollLeft + x) * scale - x, (scrollTop + y) * scale - y);
    this.scrollAs(pane);
    this.changed();
  }

  fit(): void {
    this.state.zoom = "fit";
    this.layOut();
    this.changed();
  }

  /** At first a tall tensor scrolls, if that makes its cells easier to read. */
  private layOut(): void {
    const { zoom } = this.state;
    const { rows, columns } = this.grid;
    const { width, height } = (this.panes[0] as Pane).room;
    const whole = Math.min(width / columns, height / rows, LARGEST_FITTED);
    const readable = Math.min((width - SCROLL_BAR) / columns, READABLE);
    const wanted = zoom === "fit" ? whole : (zoom ?? Math.max(whole, readable));
    this.zoom = ZOOMS.findLast((each) => each <= wanted) ?? 1;
    this.panes.forEach((pane) => pane.resize(this.zoom));
    this.redraw();
  }

  private speak(): void {
    const { cursor, slice } = this.state;
    const said = (cell: Cell) => {
      const owners = this.panes.map((pane) => [pane.role, pane.ownersOf(cell, slice)].join(" ").trim());
      return `Element ${(this.panes[0] as Pane).nameOf(cell, slice)}. ${owners.join(". ").replaceAll(" ·", ",")}.`;
    };
    this.spoken.textContent = cursor ? said(cursor) : "";
  }

  private changed(): void {
    this.save(this.state);
    this.redraw();
  }

  private redraw(): void {
    this.frame ??= requestAnimationFrame(() => {
      const { theme, zoom, state } = this;
      this.frame = undefined;
      this.panes.forEach((pane) => pane.draw({ theme, zoom, slice: state.slice, pointed: this.hovered ?? state.cursor }));
    });
  }

  private picker(size: number, axis: number): HTMLInputElement {
    const limits = { min: "0", max: String(size - 1), value: String(this.state.slice[axis] ?? 0) };
    const picker = make("input", { type: "number", ...limits, "aria-label": `Index on axis ${String(axis)}` });
    picker.addEventListener("input", () => {
      this.state.slice[axis] = clamp(Math.trunc(picker.valueAsNumber) || 0, size);
      this.changed();
    });
    picker.addEventListener("change", () => (picker.valueAsNumber = this.state.slice[axis] ?? 0));
    return picker;
  }

  private header(movement: string | undefined): HTMLElement {
    const slice = ["Slice [", ...this.pickers.flatMap((picker) => [picker, ", "]), ":, :]"];
    return make(
      "header",
      {},
      ...(movement ? [make("p", { class: "movement" }, movement)] : []),
      ...(this.pickers.length > 0 ? [make("span", { class: "slice" }, ...slice)] : []),
    );
  }

  private footer(): HTMLElement {
    const button = (text: string, name: string, act: () => void) => {
      const made = make("button", { type: "button", title: name, "aria-label": name }, text);
      made.addEventListener("click", act);
      return made;
    };
    return make(
      "footer",
      {},
      make("p", { id: "keys" }, KEYS + (this.pickers.length > 0 ? " · [, ]: slice" : "")),
      button("−", "Zoom out", () => this.magnify(-1)),
      button("+", "Zoom in", () => this.magnify(1)),
      button("Fit", "Fit the whole tensor", () => this.fit()),
    );
  }
}

function clamp(index: number, size: number): number {
  return Math.min(Math.max(index, 0), size - 1);
}
