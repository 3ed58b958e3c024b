/** The status bar item that shows the chip of the preview, or else that at the cursor, and switches it. */
import * as vscode from "vscode";
import { placeIn } from "./documents";
import { editorAboutMlir } from "./preview/pages";
import type { Preview } from "./preview/preview";
import { type Chip, CHIPS } from "./protocol";
import type { Server } from "./server";
import { SECTION } from "./settings";

const COMMAND = "mlirLens.selectChip";
const DELAY_MS = 200;
const CHIP_NAME = /^(sm_\d{2,3}[af]?|gfx\d{1,2}[0-9a-f]{2}(:[\w:+-]*)?)$/;
const COMMON_CHIPS = {
  NVIDIA: { sm_70: "Volta", sm_75: "Turing", sm_80: "Ampere", sm_89: "Ada", sm_90: "Hopper", sm_100: "Blackwell" },
  AMD: {
    gfx908: "CDNA 1",
    gfx90a: "CDNA 2",
    gfx942: "CDNA 3",
    gfx950: "CDNA 4",
    gfx1030: "RDNA 2",
    gfx1100: "RDNA 3",
    gfx1200: "RDNA 4",
  },
};
const CHOSEN_BY = {
  module: "from the gpu.module's target",
  settings: "from the settings",
  default: "by default",
  pipeline: "from the passes' options",
};

export class ChipStatus implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("chip", vscode.StatusBarAlignment.Right, 100);
  private readonly subscriptions: vscode.Disposable[];
  private timer: NodeJS.Timeout | undefined;
  private chips: Chip[] = [];

  constructor(
    private readonly server: Server,
    private readonly preview: Preview,
  ) {
    this.item.name = "MLIR Lens Chip";
    this.item.command = COMMAND;
    const refresh = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.update(), DELAY_MS);
    };
    this.subscriptions = [
      vscode.commands.registerCommand(COMMAND, () => this.select()),
      server.onDidChangeState(refresh),
      preview.onDidChange(refresh),
      vscode.window.onDidChangeActiveTextEditor(refresh),
      vscode.window.onDidChangeTextEditorSelection(refresh),
      vscode.workspace.onDidChangeConfiguration(refresh),
      // A change of language reopens the document.
      vscode.workspace.onDidOpenTextDocument(refresh),
    ];
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.item, ...this.subscriptions).dispose();
  }

  private async update(): Promise<void> {
    const editor = editorAboutMlir();
    const atCursor = editor && (await this.server.ask(CHIPS, placeIn(editor.document, editor.selection.active)));
    const previewed = editor ? this.preview.chipsBeside(editor.document) : [];
    this.chips = previewed.length > 0 ? previewed : (atCursor ?? []);
    if (atCursor === undefined) {
      this.item.hide();
      return;
    }
    const chosen = this.chips.filter(({ chosenBy }) => chosenBy !== "default");
    // A module can name anything as its chip, and `$(...)` would show as an icon.
    const names = (chosen.length > 0 ? chosen : this.chips).map(({ name }) => name.replaceAll("$(", "\\$("));
    this.item.text = `$(chip) ${names.join(" · ")}`;
    this.item.tooltip = [previewed.length > 0 ? "In the preview" : "At the cursor", ...this.chips.map(described)].join(
      "\n",
    );
    this.item.show();
  }

  private async select(): Promise<void> {
    const automatic = { label: "Automatic", description: "mlir-lens.toml, or else sm_90 and gfx942" };
    const other = { label: "Another chip..." };
    const chips = Object.entries(COMMON_CHIPS).flatMap(([vendor, names]) => [
      { label: vendor, kind: vscode.QuickPickItemKind.Separator },
      ...Object.entries(names).map(([label, description]) => ({ label, description })),
    ]);
    const declared = this.chips.find(({ chosenBy }) => chosenBy === "module");
    const picked = await vscode.window.showQuickPick<vscode.QuickPickItem>([automatic, ...chips, other], {
      placeHolder: `The chip where a gpu.module names none${declared ? ` (this one names ${declared.name})` : ""}`,
      matchOnDescription: true,
    });
    const name = picked === other ? await askForChip() : picked === automatic ? "" : picked?.label;
    if (name !== undefined) {
      // The user's settings, unless the workspace's would override them.
      const section = vscode.workspace.getConfiguration(SECTION);
      await section.update("target", name, section.inspect("target")?.workspaceValue === undefined);
    }
  }
}

function described({ vendor, name, subgroupSize, chosenBy }: Chip): string {
  const lanes = subgroupSize === null ? "not known" : `${String(subgroupSize)} lanes`;
  return `${vendor}: ${name}, ${lanes}, ${CHOSEN_BY[chosenBy]}`;
}

async function askForChip(): Promise<string | undefined> {
  return vscode.window.showInputBox({
    prompt: "The name of the chip",
    validateInput: (name) => (CHIP_NAME.test(name) ? undefined : "Chips are named like sm_90 or gfx942."),
  });
}
