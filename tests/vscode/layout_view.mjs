// The workbench, with the webview of Show Layout.
/* global document, requestAnimationFrame */
import { Keyboard } from "./keyboard.mjs";
import { ATTEMPT, eventually } from "./workbench.mjs";

/** Runs in the webview: where a cell is on the canvas, near its corner and so clear of its label. */
function locateCell(viewport, [row, column, columns]) {
  const [left, top, padding] = [40, 18, 4];
  const zoom = (viewport.firstElementChild.offsetWidth - left - padding) / columns;
  const within = Math.min(2, zoom - 1);
  return { x: left + column * zoom + within - viewport.scrollLeft, y: top + row * zoom + within - viewport.scrollTop };
}

export class LayoutView extends Keyboard {
  get webview() {
    return this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  }

  /** What the view says, once it has painted. */
  async layoutView() {
    const read = async () => {
      await new Promise((resolve) => requestAnimationFrame(resolve));
      const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
      return {
        types: texts("h2 code"),
        readouts: texts(".readout"),
        legend: texts(".legend li"),
        movement: texts(".movement").join(),
        problem: texts(".problem").join(),
        spoken: texts("[role=status]").join(),
        focus: document.hasFocus() ? document.activeElement.ariaLabel : null,
        widths: [...document.querySelectorAll(".viewport > div")].map((each) => each.offsetWidth),
      };
    };
    return eventually(() => this.webview.locator("main").evaluate(read, undefined, ATTEMPT));
  }

  /** `cell` is a row, a column, and the number of columns. */
  async pointAtCell(pane, cell) {
    const viewport = this.webview.locator(".viewport").nth(pane);
    await viewport.hover({ position: await viewport.evaluate(locateCell, cell) });
  }

  /** The red, green and blue of each cell. */
  async cellColours(pane, cells) {
    const viewport = this.webview.locator(".viewport").nth(pane);
    const points = await Promise.all(cells.map((cell) => viewport.evaluate(locateCell, cell)));
    const read = (canvas, points) =>
      points.map(({ x, y }) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)]);
    return viewport.locator("canvas").evaluate(read, points);
  }

  async hasWebview() {
    return (await this.page.locator("iframe.webview").count()) > 0;
  }

  async clickTab(name) {
    await this.page.locator(".editor-group-container .tab", { hasText: name }).last().click();
  }
}
