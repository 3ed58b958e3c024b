/** The script of the layout view. */
import type { Message, Shown } from "../src/layouts/shown";
import { listen } from "./input";
import { Theme } from "./theme";
import { type State, View } from "./view";

declare function acquireVsCodeApi(): {
  getState(): State | undefined;
  setState(state: State): void;
  postMessage(message: "loaded"): void;
};

const vscode = acquireVsCodeApi();
let view: View | undefined;

function open(state: State): void {
  view?.dispose();
  vscode.setState(state);
  const opened = (view = new View(state, (changed) => vscode.setState(changed)));
  opened.panes.forEach((pane) => listen(opened, pane));
  focusGrid();
}

/** So that the keys work at once. It never takes the focus from the editor. */
function focusGrid(): void {
  if (document.hasFocus() && document.activeElement === document.body) {
    view?.panes[0]?.viewport.focus();
  }
}

function shapeOf({ layouts }: Shown): number[] {
  return layouts[0]?.shape ?? [];
}

function receive(message: Message): void {
  if ("problem" in message) {
    view?.complain(message.problem);
    return;
  }
  const { shown, isUpdate } = message;
  const earlier = view?.state;
  if (JSON.stringify(earlier?.shown) === JSON.stringify(shown)) {
    view?.complain();
  } else if (earlier && isUpdate && shapeOf(earlier.shown).join() === shapeOf(shown).join()) {
    open({ ...earlier, shown });
  } else {
    open({ shown, slice: shapeOf(shown).slice(0, -2).fill(0) });
  }
}

window.addEventListener("message", ({ data }: MessageEvent<Message>) => receive(data));
window.addEventListener("focus", focusGrid);
// VS Code gives a theme as classes of the body, and as variables in the style of the root.
const themes = new MutationObserver(() => view?.recolour(new Theme()));
themes.observe(document.body, { attributeFilter: ["class"] });
themes.observe(document.documentElement, { attributeFilter: ["style"] });

const saved = vscode.getState();
if (saved) {
  open(saved);
}
vscode.postMessage("loaded");
