// What a user can do and see in VS Code. Every method waits for a condition, never for a fixed time.
/* global document, getComputedStyle, navigator, NodeFilter */
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { URL } from "node:url";

export const TIME_LIMIT = 45_000;
export const ATTEMPT = { timeout: 5_000 };

/** Repeats `attempt` until it stops throwing: a busy editor drops keys, and closes popups when it redraws. */
export async function eventually(attempt) {
  const deadline = Date.now() + TIME_LIMIT;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(250);
    }
  }
}

/** Runs in the page: the middle and the colour of the first visible `text`, which may span several tokens. */
function locateText(editor, text) {
  const lines = [...editor.querySelectorAll(".view-line")].sort((a, b) => a.offsetTop - b.offsetTop);
  for (const line of lines) {
    const start = line.textContent.replaceAll("\u00a0", " ").indexOf(text);
    if (start < 0) continue;
    let offset = start + Math.floor(text.length / 2);
    const nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    while (offset >= nodes.nextNode().length) offset -= nodes.currentNode.length;
    const range = document.createRange();
    range.setStart(nodes.currentNode, offset);
    range.setEnd(nodes.currentNode, offset + 1);
    const { x, y, width, height } = range.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2, token: nodes.currentNode.parentElement.className };
  }
  throw new Error(`${text} is not on screen`);
}

/** Runs in the page: the text of each line that has a mark matching `selector`. */
function markedLines(editor, selector) {
  const marks = [...editor.querySelectorAll(selector)].map((mark) => mark.parentElement.offsetTop);
  return [...editor.querySelectorAll(".view-line")]
    .filter((line) => marks.includes(line.offsetTop))
    .sort((a, b) => a.offsetTop - b.offsetTop)
    .map((line) => line.textContent.replaceAll("\u00a0", " ").trim());
}

/** Runs in the page: each line on screen, with its number, the colour behind it, and whether it is lit. */
function paintedLines(editor) {
  const marks = [...editor.querySelectorAll(".view-overlays .cdr[class*=ced-]")];
  const numbers = [...editor.querySelectorAll(".line-numbers")];
  return [...editor.querySelectorAll(".lines-content > .view-lines > .view-line")]
    .sort((a, b) => a.offsetTop - b.offsetTop)
    .map((line) => {
      const isBeside = (other) => other.parentElement.offsetTop === line.offsetTop;
      const styles = marks.filter(isBeside).map((mark) => getComputedStyle(mark));
      const isLit = (style) => style.borderLeftWidth !== "0px";
      return {
        number: Number(numbers.find(isBeside)?.textContent),
        text: line.textContent.replaceAll("\u00a0", " ").trim(),
        colour:
          styles.find((style) => !isLit(style) && style.backgroundColor !== "rgba(0, 0, 0, 0)")?.backgroundColor ??
          null,
        lit: styles.some(isLit),
      };
    });
}

export class Workbench {
  constructor(page, screenshots) {
    this.page = page;
    this.screenshots = screenshots;
    this.editor = page.locator(".editor-group-container.active .editor-instance > .monaco-editor");
    this.sides = {
      source: page.locator('.editor-instance > .monaco-editor:not([data-uri^="mlir-lens-preview:"])'),
      preview: page.locator('.editor-instance > .monaco-editor[data-uri^="mlir-lens-preview:"]'),
    };
  }

  async openFolder(address, folder) {
    const url = new URL(address);
    url.searchParams.set("folder", folder);
    await this.page.goto(url.href);
    await this.page.locator(".explorer-folders-view").waitFor();
    await this.command("View: Close Primary Side Bar");
  }

  async reload() {
    const loaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await loaded;
    await this.page.locator(".part.statusbar").waitFor();
  }

  async openFile(file, shownName = basename(file)) {
    const name = basename(file);
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+P");
      await this.page.locator(".quick-input-box input").fill(file, ATTEMPT);
      await this.page.locator(".quick-input-list .monaco-list-row", { hasText: name }).first().click(ATTEMPT);
      await this.editor.and(this.page.locator(`[data-uri$="/${shownName}"]`)).waitFor(ATTEMPT);
    });
  }

  /** Closes every editor without saving, and whatever else a test may have left on screen. */
  async closeAll() {
    const tabs = this.page.locator(".editor-group-container .tab");
    await this.page.keyboard.press("Escape");
    for (let count; (count = await tabs.count()) > 0;) {
      await this.command("View: Revert and Close Editor");
      await tabs.nth(count - 1).waitFor({ state: "detached" });
    }
    if (await this.page.locator(".notification-toast").count())
      await this.command("Notifications: Clear All Notifications");
    if (await this.page.locator(".part.panel").isVisible()) await this.page.keyboard.press("Control+J");
  }

  async resize(width, height) {
    await this.page.setViewportSize({ width, height });
  }

  async screenshot(name) {
    await this.page.screenshot({ path: join(this.screenshots, `${name}.png`), animations: "disabled" });
  }

  /** Runs a command by its full title in the palette. */
  async command(title) {
    const row = this.page.locator(".quick-input-list .monaco-list-row", {
      has: this.page.getByText(title, { exact: true }),
    });
    await eventually(async () => {
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(`>${title}`, ATTEMPT);
      await row.first().waitFor(ATTEMPT);
    });
    await row.first().click();
  }

  /** Puts the cursor in the middle of the first visible `text`. */
  async click(text, side) {
    await this.page.keyboard.press("Escape");
    const { x, y } = await eventually(() => (this.sides[side] ?? this.editor).evaluate(locateText, text));
    await this.page.mouse.click(x, y);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text) {
    await this.page.keyboard.type(text, { delay: 30 });
  }

  /** Clicks the entry of the open quick pick whose label is `label`. */
  async pick(label) {
    const entry = this.page
      .locator(".quick-input-list .label-name")
      .filter({ has: this.page.getByText(label, { exact: true }) });
    await eventually(async () => {
      await this.page.locator(".quick-input-box input").fill(label, ATTEMPT);
      await entry.first().click(ATTEMPT);
    });
  }

  async clickLens(title) {
    await this.page.locator(".codelens-decoration a", { hasText: title }).first().click();
  }

  async lenses() {
    return this.editor.locator(".codelens-decoration a").allInnerTexts();
  }

  /** The code lenses that are no links. */
  async remarks() {
    return (await this.editor.locator(".codelens-decoration > span").allInnerTexts()).join(" ").replaceAll("\u00a0", " ");
  }

  /** The pixels that are left to the right of the last lens. */
  async roomAfterLenses() {
    const [lens, editor] = [this.editor.locator(".codelens-decoration a").last(), this.editor];
    const right = (element) => element.getBoundingClientRect().right;
    return (await editor.evaluate(right)) - (await lens.evaluate(right));
  }

  /** Those on screen on one side, which is `source` or `preview`. */
  async lines(side) {
    return (await this.sides[side].count()) ? this.sides[side].evaluate(paintedLines) : [];
  }

  async tabs() {
    return this.page.locator(".editor-group-container .tab .label-name").allInnerTexts();
  }

  /** The rows on screen in the side bar's tree. */
  async treeRows() {
    return this.page.locator(".part.sidebar .customview-tree .monaco-list-row").evaluateAll((rows) =>
      rows
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((row) => ({
          label: row.querySelector(".label-name").textContent,
          description: row.querySelector(".label-description")?.textContent ?? "",
          colour: getComputedStyle(row.querySelector(".label-name")).color,
        })),
    );
  }

  async clickTreeRow(text) {
    await this.page.locator(".part.sidebar .customview-tree .monaco-list-row", { hasText: text }).first().click();
  }

  async sideBar() {
    return this.page.locator(".part.sidebar").innerText();
  }

  async closeTab(name) {
    await this.page.locator(".editor-group-container .tab", { hasText: name }).click({ button: "middle" });
  }

  /** The lines that the diff on screen shows as added. */
  async addedLines() {
    return this.page
      .locator(".monaco-diff-editor .editor.modified > .monaco-editor")
      .evaluate(markedLines, ".view-overlays .line-insert");
  }

  /** The labels in the open list of completions. */
  async suggestions() {
    return this.page.locator(".suggest-widget.visible .label-name").allInnerTexts();
  }

  async rename(text, name) {
    const input = this.page.locator("input.rename-input:visible");
    await eventually(async () => {
      await this.click(text);
      await this.page.keyboard.press("F2");
      await input.fill(name, ATTEMPT);
    });
    await input.press("Enter");
  }

  async clickStatus(text) {
    await this.page.locator(".statusbar-item", { hasText: text }).click();
  }

  async isLight() {
    return (await this.page.locator(".monaco-workbench.vs").count()) > 0;
  }

  /** Waits until the grammar gives `text` another colour than that of plain text. */
  async waitForHighlight(text) {
    await eventually(async () => {
      const { token } = await this.editor.evaluate(locateText, text);
      if (/\bmtk1\b/.test(token)) throw new Error(`${text} is not highlighted`);
    });
  }

  async colourOf(text) {
    return /\bmtk\d+/.exec((await this.editor.evaluate(locateText, text)).token)[0];
  }

  /** The lines that have an error squiggle, once there is one. */
  async errorLines() {
    return eventually(async () => {
      const lines = await this.editor.evaluate(markedLines, ".squiggly-error");
      if (lines.length === 0) throw new Error("no error squiggle");
      return lines;
    });
  }

  /** The text of the hover over `text`. */
  async hover(text) {
    const hover = this.editor.locator(".monaco-hover:visible").filter({ hasText: /\S/, hasNotText: "Loading..." });
    return eventually(async () => {
      await this.page.mouse.move(0, 0);
      await this.page.keyboard.press("Escape");
      await hover.waitFor({ state: "hidden", ...ATTEMPT });
      const { x, y } = await this.editor.evaluate(locateText, text);
      await this.page.mouse.move(x, y, { steps: 3 });
      const shown = await hover.innerText(ATTEMPT);
      if ((await this.editor.evaluate(locateText, text)).y !== y) throw new Error("a code lens has moved the line");
      return shown.replaceAll("\u00a0", " ");
    });
  }

  /** Opens the refactor menu on `text`, or the one that `key` opens, and moves to the entry `title`. Enter applies it. */
  async selectRefactor(text, title, key = "Control+Shift+R") {
    const rows = this.page.locator(".action-widget .monaco-list-row.action");
    const wanted = rows.filter({ has: this.page.getByText(title, { exact: true }) });
    await eventually(async () => {
      await this.click(text);
      await this.page.keyboard.press(key);
      await wanted.waitFor(ATTEMPT);
      for (let left = await rows.count(); left > 0; left--) {
        if (await wanted.and(this.page.locator(".focused")).count()) return;
        await this.page.keyboard.press("ArrowDown");
      }
      throw new Error(`${title} cannot be selected`);
    });
  }

  /** Opens the light bulb's menu on `text`, and gives its entries. */
  async lightBulb(text) {
    const rows = this.page.locator(".action-widget .monaco-list-row.action .title");
    return eventually(async () => {
      await this.press("Escape", "Control+Home"); // only a cursor that moves brings the bulb
      await this.click(text);
      await this.editor.locator(".lightBulbWidget, .codicon-gutter-lightbulb").filter({ visible: true }).click(ATTEMPT);
      await rows.first().waitFor(ATTEMPT);
      return rows.allInnerTexts();
    });
  }

  /** Takes the entry of the light bulb's menu that starts with `title`. */
  async act(title) {
    const focused = this.page.locator(".action-widget .monaco-list-row.action.focused", { hasText: title });
    await eventually(async () => {
      await this.page.keyboard.press("ArrowDown");
      if (!(await focused.count())) throw new Error(`${title} cannot be selected`);
    });
    await this.page.keyboard.press("Enter");
  }

  /** The lines that stay at the top of the preview while it is scrolled. */
  async stickyLines() {
    const lines = await this.sides.preview.locator(".sticky-line-content").allInnerTexts();
    return lines.map((line) => line.replaceAll("\u00a0", " "));
  }

  /** Waits until `text` is on screen in the active editor. */
  async waitForText(text) {
    await eventually(() => this.editor.evaluate(locateText, text));
  }

  /** The whole text of the active editor, which must have the focus. */
  async text() {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    return eventually(async () => {
      await this.page.keyboard.press("Control+A");
      await this.page.keyboard.press("Control+C");
      await this.page.keyboard.press("Control+U");
      const text = await this.page.evaluate(() => navigator.clipboard.readText());
      if (text === "") throw new Error("nothing was copied");
      return text;
    });
  }

  /** The message and the buttons of the notification that contains `text`. */
  async notification(text) {
    const toast = this.page.locator(".notification-toast", { hasText: text });
    const message = await toast.locator(".notification-list-item-message").innerText();
    return { message, buttons: await toast.locator(".monaco-button").allInnerTexts() };
  }

  async notifications() {
    return this.page.locator(".notification-toast .notification-list-item-message").allInnerTexts();
  }

  /** Clicks a button of the notification that contains `text`. */
  async answer(text, button) {
    await this.page.locator(".notification-toast", { hasText: text }).getByText(button, { exact: true }).click();
  }

  /** As `answer`, for one whose toast may have gone. */
  async answerInList(text, button) {
    const row = this.page.locator(".notifications-center .monaco-list-row", { hasText: text });
    await eventually(async () => {
      await this.command("Notifications: Show Notifications");
      await row.getByText(button, { exact: true }).click(ATTEMPT);
    });
    await this.page.keyboard.press("Escape");
  }

  async trustFolder() {
    await this.clickStatus("Restricted Mode");
    await this.page.locator(".workspace-trust-editor .monaco-button", { hasText: /^Trust/ }).first().click();
    await this.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor({ state: "detached" });
  }

  async statusBar() {
    return this.page.locator(".part.statusbar").innerText();
  }

  /** Waits until the output panel shows `text`. */
  async waitForOutput(text) {
    await eventually(() => this.page.locator(".output-view .monaco-editor").evaluate(locateText, text));
  }
}
