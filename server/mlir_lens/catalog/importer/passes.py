"""The facts about a release's passes. Its `.td` files lack the pipelines and test passes, which mlir-opt tells."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from mlir_lens.catalog.importer import dump_of
from mlir_lens.catalog.importer.records import Record, class_name, short_name
from mlir_lens.catalog.passes import OptionFacts, OptionKind, PassFacts
from mlir_lens.process import ProcessError, Runner, run

_SECONDS = 120
_LISTED = re.compile(r"^ {4}Passes:$(.*?)^ {4}Pass Pipelines:$(.*?)^ {2}-", re.MULTILINE | re.DOTALL)
_PASS = re.compile(r"^ {6}--(\S+).*((?:\n(?! {6}--).*)*)", re.MULTILINE)
_OPTION = re.compile(r"^ {8}--?([\w-]+)(?:[= ]<([^>]*)>)?.*((?:\n {4}=.*)*)", re.MULTILINE)
_CHOICE = re.compile(r"^ {4}=(\S+)", re.MULTILINE)
_KINDS: dict[str, OptionKind] = {
    "": "bool",
    "int": "int",
    "long": "int",
    "uint": "unsigned",
    "ulong": "unsigned",
    "number": "float",
}
_ANCHORS = {
    "": None,
    "ModuleOp": "builtin.module",
    "func.FuncOp": "func.func",
    "gpu.GPUModuleOp": "gpu.module",
    "LLVM.LLVMFuncOp": "llvm.func",
    "spirv.ModuleOp": "spirv.module",
}


def import_passes(include: Path, tblgen: str, opt: str) -> dict[str, PassFacts]:
    files = (file for file in sorted((include / "mlir").rglob("*.td")) if 'Pass/PassBase.td"' in file.read_text())
    records = (record for file in files for record in dump_of(file, [include], tblgen).all("PassBase"))
    declared = {record["argument"]: record for record in records}
    listed = _LISTED.search(run([opt, "--help"], seconds=_SECONDS).decode())
    assert listed
    passes = list(_listed(listed[1]))
    printed = _printed_options(opt, [each.name for each in passes if each.options])
    found = [_completed(each, declared.get(each.name), printed.get(each.name)) for each in passes]
    found += (each._replace(is_pipeline=True) for each in _listed(listed[2]))
    return {each.name: each for each in found}


def _listed(section: str) -> Iterator[PassFacts]:
    for name, lines in _PASS.findall(section):
        options = {}
        for key, kind, cases in _OPTION.findall(lines):
            choices = tuple(_CHOICE.findall(cases))
            options[key] = OptionFacts("enum" if choices else _KINDS.get(kind, "text"), choices=choices)
        yield PassFacts(name, options=options)


def _printed_options(opt: str, names: Sequence[str]) -> Mapping[str, str]:
    """A default is C++ in the `.td` file, so mlir-opt has to spell it. In an empty module, no pass runs."""
    pipeline = f"--pass-pipeline=builtin.module({','.join(f'any({name})' for name in names)})"
    try:
        log = Runner().run([opt, pipeline, "--dump-pass-pipeline"], seconds=_SECONDS).log
    except ProcessError:  # it crashes on printing the options of a few
        halves = (names[: len(names) // 2], names[len(names) // 2 :]) if len(names) > 1 else ()
        return {name: text for half in halves for name, text in _printed_options(opt, half).items()}
    return dict(re.findall(r"any\(\s*([\w.-]+)(?:\{(.*?)\})?\s*\)(?=,\s*any\(|\s*\)\s*\Z)", log))


def _completed(listed: PassFacts, record: Record | None, printed: str | None) -> PassFacts:
    lists = {each["argument"] for each in record["options"] if each.is_a("ListOption")} if record else set()
    options = {}
    for key, option in listed.options.items():
        found = re.search(rf"(?:^| ){re.escape(key)}=(\{{[^}}]*\}}|\S*)", printed or "")
        default = found[1] if found else ""
        is_list = key in lists or (printed is not None and (not found or (option.kind != "text" and not default)))
        options[key] = option._replace(default=default.strip("{}"), is_list=is_list)
    if record is None:
        return listed._replace(options=options)
    kind, _, operand = record["baseClass"].removesuffix(">").partition("<")
    anchor = short_name(operand) if kind.endswith("InterfacePass") else _ANCHORS[class_name(operand)]
    return PassFacts(listed.name, record.name, options, anchor)
