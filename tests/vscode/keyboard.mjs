// The workbench, with what a person does while typing.
/* global requestIdleCallback */
import { ATTEMPT, eventually, Workbench } from "./workbench.mjs";

const GLANCE = { timeout: 2_000 };

export class Keyboard extends Workbench {
  /** Whether the list of completions opens within a moment. */
  async suggestsSoon() {
    const [wait] = await Promise.allSettled([this.page.locator(".suggest-widget.visible").waitFor(GLANCE)]);
    return wait.status === "fulfilled";
  }

  /** Inserts `text` in one go, as an input method does. */
  async insert(text) {
    await this.page.keyboard.insertText(text);
    await this.catchUp();
  }

  /** The editor closes brackets and indents only on a line that it has tokenized, which it does when it is idle. */
  async catchUp() {
    await this.page.evaluate(() => new Promise((resolve) => requestIdleCallback(() => resolve())));
  }

  /** What the list of completions says when it is asked for: its labels, or that it has none. */
  async askForSuggestions() {
    const list = this.page.locator(".suggest-widget.visible, .suggest-widget.message");
    await this.press("Escape", "Control+Space");
    return eventually(async () => {
      const shown = await list.innerText(ATTEMPT);
      if (["", "Loading..."].includes(shown)) throw new Error("no answer yet");
      return shown;
    });
  }

  /** The parameter that signature help marks. */
  async activeParameter() {
    return (await this.editor.locator(".parameter-hints-widget.visible .parameter.active").allInnerTexts()).join();
  }

  /** Puts the cursor on `text` and opens the light bulb's menu, until that starts with `title`. Enter applies it. */
  async openLightBulb(text, title) {
    const first = this.page.locator(".action-widget .monaco-list-row.action .title").first();
    await eventually(async () => {
      await this.press("Escape", "Control+End"); // the bulb comes when the cursor moves
      await this.click(text);
      await this.editor.locator(".lightBulbWidget:visible, .cgmr[class*=lightbulb]").first().click(ATTEMPT);
      const shown = await first.innerText(ATTEMPT);
      if (shown !== title) throw new Error(`the menu starts with ${shown}`);
    });
  }
}
