/** Which lines of the source and of the preview belong together. */
import type { Origin } from "../protocol";

export type Side = "source" | "output";

/** An op of the source, and all that has been made from it. */
export interface Link extends Record<Side, number[]> {
  /** Its place among the links. */
  rank: number;
}

interface Position {
  line: number;
  character: number;
}

export interface Change {
  range: { start: Position; end: Position };
  text: string;
}

export class Links {
  /** In the order of the source. */
  readonly all: Link[];
  private byLine: Record<Side, Map<number, Link>>;

  constructor(origins: readonly (Origin | null)[]) {
    const byFirstLine = new Map<number, Record<Side, number[]>>();
    origins.forEach((origin, line) => {
      if (origin !== null) {
        const [first, last] = origin;
        const link = byFirstLine.get(first) ?? { source: [], output: [] };
        while (first + link.source.length <= last) {
          link.source.push(first + link.source.length);
        }
        link.output.push(line);
        byFirstLine.set(first, link);
      }
    });
    this.all = [...byFirstLine].sort(([a], [b]) => a - b).map(([, link], rank) => ({ ...link, rank }));
    this.byLine = { source: this.index("source"), output: this.index("output") };
  }

  at(side: Side, line: number): Link | undefined {
    return this.byLine[side].get(line);
  }

  /** Keeps the source lines right until the next result, which a broken source can put off for long. */
  follow(change: Change): void {
    const { start, end } = change.range;
    const isErased = (line: number) =>
      line < end.line && (line > start.line || (line === start.line && start.character === 0));
    for (const link of this.all) {
      link.source = link.source
        .filter((line) => !isErased(line))
        .map((line) => moved({ line, character: 0 }, change).line);
    }
    this.byLine.source = this.index("source");
  }

  private index(side: Side): Map<number, Link> {
    return new Map(this.all.flatMap((link) => link[side].map((line) => [line, link] as const)));
  }
}

/** Where the text at `position` is after the change. If it was replaced, that is the start of the change. */
export function moved(position: Position, { range: { start, end }, text }: Change): Position {
  const isBefore = (other: Position) => (position.line - other.line || position.character - other.character) < 0;
  if (isBefore(end)) {
    return isBefore(start) ? position : start;
  }
  const lines = text.split(/\r\n?|\n/);
  const newEnd = (lines.length > 1 ? 0 : start.character) + (lines.at(-1)?.length ?? 0);
  return {
    line: position.line - end.line + start.line + lines.length - 1,
    character: position.character + (position.line === end.line ? newEnd - end.character : 0),
  };
}
