/** One layout on the page: its type, its legend, its grid, and what is pointed at in that. */
import type { Layout } from "../src/layouts/shown";
import { make } from "./dom";
import { type Cell, Grid } from "./grid";
import { type Frame, MARGIN, Painting } from "./painting";
import type { Theme } from "./theme";

/** Room for the cursor's ring beyond the last cell. */
const PADDING = 4;

export class Pane {
  readonly grid: Grid;
  readonly element: HTMLElement;
  /** It scrolls over the whole grid, and the canvas stays in its corner. */
  readonly viewport: HTMLElement;
  private readonly canvas = make("canvas", { "aria-hidden": "true" });
  private readonly extent = make("div", {}, this.canvas);
  private readonly legend = make("ul", { class: "legend", "aria-label": "Colours" });
  private readonly readout = make("p", { class: "readout" });

  /** `role` is `From` or `To` in a conversion. */
  constructor(
    layout: Layout,
    readonly role: string | undefined,
  ) {
    this.grid = new Grid(layout);
    this.viewport = make(
      "div",
      {
        class: "viewport",
        tabindex: "0",
        role: "application",
        "aria-roledescription": "grid",
        "aria-label": `${role ?? "Layout of"} ${layout.type}`,
        "aria-describedby": "keys",
      },
      this.extent,
    );
    const type = make("code", { title: layout.type }, layout.type);
    this.element = make(
      "section",
      {},
      make("h2", {}, ...(role ? [make("span", { class: "role" }, role)] : []), type),
      make("p", { class: "summary" }, layout.summary),
      this.legend,
      this.readout,
      this.viewport,
      this.bases(),
    );
  }

  /** The pixels that the cells may take without scrolling. */
  get room(): { width: number; height: number } {
    const { offsetWidth, offsetHeight } = this.viewport;
    return { width: offsetWidth - MARGIN.left - PADDING, height: offsetHeight - MARGIN.top - PADDING };
  }

  /** Where a pointer is, from the corner of the cells in sight. */
  offsetOf({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    const { left, top } = this.viewport.getBoundingClientRect();
    return { x: clientX - left - MARGIN.left, y: clientY - top - MARGIN.top };
  }

  cellAt(event: MouseEvent, zoom: number): Cell | undefined {
    const { x, y } = this.offsetOf(event);
    const row = Math.floor((y + this.viewport.scrollTop) / zoom);
    const column = Math.floor((x + this.viewport.scrollLeft) / zoom);
    const isInside = event.target === this.canvas && Math.min(x, y) >= 0;
    return isInside && row < this.grid.rows && column < this.grid.columns ? { row, column } : undefined;
  }

  resize(zoom: number): void {
    this.extent.style.width = `${String(MARGIN.left + this.grid.columns * zoom + PADDING)}px`;
    this.extent.style.height = `${String(MARGIN.top + this.grid.rows * zoom + PADDING)}px`;
  }

  reveal({ row, column }: Cell, zoom: number): void {
    const { viewport } = this;
    const within = (scroll: number, start: number, room: number) =>
      Math.min(Math.max(scroll, start + zoom + PADDING - room), start);
    viewport.scrollTo(
      within(viewport.scrollLeft, column * zoom, viewport.clientWidth - MARGIN.left),
      within(viewport.scrollTop, row * zoom, viewport.clientHeight - MARGIN.top),
    );
  }

  nameOf(cell: Cell, slice: number[]): string {
    return `[${this.grid.owners.index(this.grid.element(cell, slice)).join(", ")}]`;
  }

  ownersOf(cell: Cell, slice: number[]): string {
    const place = this.grid.owners.first(this.grid.element(cell, slice));
    return place === undefined ? "held nowhere" : this.grid.scheme.describe(place);
  }

  showLegend(theme: Theme): void {
    const entries = this.grid.scheme.legend().map(([hue, name]) => {
      const swatch = make("span", { class: "swatch" });
      swatch.style.background = `linear-gradient(90deg, ${theme.colour(hue, 0)}, ${theme.colour(hue, 1)})`;
      return make("li", {}, swatch, name);
    });
    this.legend.replaceChildren(...entries);
  }

  draw(view: Pick<Frame, "theme" | "slice" | "zoom" | "pointed">): void {
    const { canvas, viewport, extent, grid } = this;
    const { pointed, slice } = view;
    this.readout.replaceChildren(
      ...(pointed
        ? [make("b", {}, this.nameOf(pointed, slice)), " ", this.ownersOf(pointed, slice)]
        : [make("span", { class: "hint" }, grid.scheme.key)]),
    );
    const width = Math.min(viewport.clientWidth, extent.offsetWidth);
    const height = Math.min(viewport.clientHeight, extent.offsetHeight);
    canvas.style.width = `${String(width)}px`;
    canvas.style.height = `${String(height)}px`;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const context = canvas.getContext("2d");
    if (context) {
      context.scale(devicePixelRatio, devicePixelRatio);
      const scroll = { left: viewport.scrollLeft, top: viewport.scrollTop };
      new Painting(context, { ...view, grid, scroll, width, height }).paint();
    }
  }

  private bases(): HTMLElement {
    const rows = this.grid.owners.fields.map(({ name, bases }) => {
      const listed = bases.map((basis) => `[${basis.join(",\u00a0")}]`).join(" ");
      return make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, listed || "none"));
    });
    return make("details", {}, make("summary", {}, "Bases"), make("table", {}, ...rows));
  }
}
