/** What each view is written in. package.json gives a preview its grammar by the suffix of its name. */
export interface Language {
  suffix: string;
  comment: string;
}

export const MLIR: Language = { suffix: "mlir", comment: "//" };

const BY_VIEW = new Map<string, Language>([
  ["llvm", { suffix: "ll", comment: ";" }],
  ["ptx", { suffix: "ptx", comment: "//" }],
  ["amdgcn", { suffix: "amdgcn", comment: ";" }],
]);

export function languageOf(view: string): Language {
  return BY_VIEW.get(view) ?? MLIR;
}
