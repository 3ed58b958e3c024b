/** Asks the user what to preview. */
import * as vscode from "vscode";
import type { Choices, Place, PreviewParams } from "../protocol";
import { SECTION } from "../settings";

type Item = vscode.QuickPickItem & { group: string; params?: PreviewParams };

export async function pickPreview({ choices, passes }: Choices, place: Place): Promise<PreviewParams | undefined> {
  const piped = (pipeline: string): PreviewParams => ({ ...place, view: "pipeline", pipeline });
  const saved = vscode.workspace.getConfiguration(SECTION).get("preview.pipelines");
  const items: Item[] = [
    ...choices.map(({ group, title, detail, params }) => ({ group, label: title, detail, params })),
    ...(Array.isArray(saved) ? saved.map(String) : []).map((label) => ({
      group: "pipeline",
      label,
      params: piped(label),
    })),
    { group: "pipeline", label: "Choose passes..." },
  ];
  const grouped = items.flatMap((item, at): Item[] =>
    item.group === items[at - 1]?.group
      ? [item]
      : [{ group: "", label: item.group, kind: vscode.QuickPickItemKind.Separator }, item],
  );
  const picked = await vscode.window.showQuickPick(grouped, { placeHolder: "What to show beside the source" });
  if (picked === undefined || picked.params) {
    return picked?.params;
  }
  const pipeline = await pickPasses(passes);
  return pipeline === undefined ? undefined : piped(pipeline);
}

/** One at a time, because their order matters. */
async function pickPasses(passes: Choices["passes"]): Promise<string | undefined> {
  const chosen: string[] = [];
  const undo = { label: "$(discard) Remove the last pass" };
  const type = { label: "$(edit) Type the pipeline...", description: "to give options, or to nest passes" };
  for (;;) {
    const done = { label: "$(check) Show the result", description: chosen.join(", ") };
    const items = [
      ...(chosen.length > 0 ? [done, undo] : []),
      type,
      ...passes.map(({ name, summary }) => ({ label: name, description: summary })),
    ];
    const picked = await vscode.window.showQuickPick(items, { placeHolder: `Pass ${String(chosen.length + 1)}` });
    if (picked === undefined) {
      return undefined;
    } else if (picked === done) {
      return chosen.join(",");
    } else if (picked === type) {
      const prompt = "Passes with commas between them, mlir-opt's flags, or builtin.module(...)";
      return vscode.window.showInputBox({ prompt, value: chosen.join(",") });
    } else if (picked === undo) {
      chosen.pop();
    } else {
      chosen.push(picked.label);
    }
  }
}
