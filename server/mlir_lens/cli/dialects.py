"""`mlir-lens dialects`"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from mlir_lens.cli.opening import add_release, add_trust, workspace_for
from mlir_lens.ir.plugins import Plugin
from mlir_lens.passes.plugins.declared import passes_in
from mlir_lens.project.context import ProjectContext
from mlir_lens.project.coverage import Coverage, coverage_of
from mlir_lens.project.plugins import Installed, Script
from mlir_lens.syntax.context import Context

_HEADINGS = ("dialect", "ops read", "types and attributes read", "constraints checked", "own C++ verifiers", "from")


def _shown(file: Path) -> str:
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)


def _named(plugin: Plugin) -> str:
    origin = plugin.origin
    if isinstance(origin, Script):
        return f"{plugin.name} ({_shown(Path(origin.name))})"
    return f"{plugin.name} ({origin.reference})" if isinstance(origin, Installed) else plugin.name


def _origin(context: Context, name: str) -> str:
    if not isinstance(context, ProjectContext) or name not in context.imported:
        return "built in"
    record = context.description(name)
    shown = _shown(Path(record["file"] if record else ""))
    if name not in context.release.names:
        return shown
    count = len(context.own_definitions[name])
    return f"built in, with {count} replaced or added by {shown}" if count else f"built in, and the same in {shown}"


def _row(name: str, coverage: Coverage, origin: str) -> tuple[str, ...]:
    shares = (
        (coverage.ops, coverage.unread_ops),
        (coverage.attrs_and_types, coverage.unread_attrs_and_types),
        (coverage.constraints, coverage.unchecked_constraints),
    )
    return (
        name,
        *(f"{total - len(left)}/{total}" for total, left in shares),
        str(len(coverage.unverified_ops) or ""),
        origin,
    )


def _details(coverage: Coverage) -> Iterator[str]:
    for reason, names in (
        ("read tolerantly", [*coverage.unread_ops, *coverage.unread_attrs_and_types]),
        ("not fully checked", coverage.unchecked_constraints),
        ("has a verifier in C++", coverage.unverified_ops),
    ):
        yield from (f"  {reason}: {name}" for name in names)


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    parser.add_argument("path", nargs="?", default=".", metavar="PATH", help="a file or folder of the project")
    parser.add_argument("--verbose", "-v", action="store_true", help="name what is not checked in the project's own")
    add_release(parser)
    add_trust(parser)
    options = parser.parse_args(arguments)
    path = Path(options.path)
    if not path.exists():
        parser.error(f"there is no {path}")
    workspace = workspace_for(options)
    file = workspace.open(path / "any.mlir" if path.is_dir() else path, path.name, "")
    project, context = file.project, file.context.named
    own = context.imported.keys() if isinstance(context, ProjectContext) else ()
    names = sorted(context.dialect_names, key=lambda name: (name not in own, name))
    coverages = {name: coverage_of(context, name) for name in names}
    rows = [_HEADINGS, *(_row(name, coverages[name], _origin(context, name)) for name in names)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
        for line in _details(coverages[row[0]]) if options.verbose and row[0] in own else ():
            print(line)
    if context.plugins:
        print(f"\nplug-ins: {', '.join(map(_named, context.plugins))}")
        for name, found in sorted(passes_in(context).items()):
            print(f"  --{name:36} {found.summary}".rstrip())
    return int(bool(project.problems or workspace.faults))
