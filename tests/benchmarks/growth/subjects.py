"""Every pass, command and request, on every shape of program."""

import io
import shlex
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

from mlir_lens import cli, dialects
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.problems import syntax_findings, verdict_findings
from mlir_lens.document.transforming import run_steps
from mlir_lens.passes.lowering import TARGET_TITLES
from mlir_lens.passes.pipeline import PipelineError, steps_named
from mlir_lens.passes.registry import all_passes
from tests.benchmarks.growth.editor import Editor, Refused
from tests.benchmarks.growth.families import FAMILIES
from tests.benchmarks.growth.shapes import program
from tools.raw_client import position

_OPTIONS = {
    "convert-gpu-to-rocdl": "chipset=gfx942",
    "convert-amdgpu-to-rocdl": "chipset=gfx942",
    "convert-affine-for-to-gpu": "gpu-block-dims=1 gpu-thread-dims=0",
    "one-shot-bufferize": "bufferize-function-boundaries",
    "scf-parallel-loop-tiling": "parallel-loop-tile-sizes=4",
}
_BEFORE = {"convert-gpu-to-spirv": ("spirv-attach-target", "caps=Shader exts=SPV_KHR_storage_buffer_storage_class")}
"""What must have run before a pass."""
_COMMANDS = [
    "check",
    "dialects",
    "fmt",
    "opt",
    "opt --mlir-print-op-generic",
    "emit --to llvm --target sm_80 --module m0",
    "emit --to spv --module m0",
    "explain --no-mlir-opt --convert-scf-to-cf",
    "report --target sm_80",
    "reduce --test 'grep -q memref.store {}' -o -",
    "run --kernel f0 --arg zeros --arg 1 --arg 1.0",
    *(f"lower --to {target}" for target in TARGET_TITLES),
]
_AT_A_VALUE = {
    "completion": {},
    "definition": {},
    "documentHighlight": {},
    "hover": {},
    "references": {"context": {"includeDeclaration": True}},
    "rename": {"newName": "%renamed"},
    "signatureHelp": {},
}
_OF_THE_FILE = {
    "codeLens": {},
    "documentSymbol": {},
    "foldingRange": {},
    "formatting": {"options": {"tabSize": 2, "insertSpaces": True}},
    "inlayHint": {"range": {"start": position(0, 0), "end": position(10**6, 0)}},
    "semanticTokens/full": {},
}
_OTHER_REQUESTS = {
    "workspace/symbol": ("workspace/symbol", {"query": "f"}),
    "mlirLens/chips": ("mlirLens/chips", {}),
    "mlirLens/previewChoices": ("mlirLens/previewChoices", {}),
    **{
        f"mlirLens/preview of {view}": ("mlirLens/preview", {"view": view, "scope": "module", "pipeline": "--cse"})
        for view in ("nvvm", "rocdl", "spirv", "pipeline")
    },
}


def passing(name, text):
    chunk = Chunk(text, dialects.upstream(22))
    chunk.settle()
    assert not [*syntax_findings(chunk), *verdict_findings(chunk)], text
    if name in _BEFORE:
        run_steps(chunk.keep_program(), steps_named(*_BEFORE[name]))

    def work():
        try:
            failure = run_steps(chunk.keep_program(), steps_named(name, _OPTIONS.get(name, "")))
        except PipelineError as error:
            raise Refused(str(error)) from None
        if failure:
            raise Refused(failure.error.message)

    return work


def commanding(command, text):
    def work():
        said = io.StringIO()
        with tempfile.TemporaryDirectory() as folder, redirect_stderr(said):
            (path := Path(folder, "grown.mlir")).write_text(text)
            name, *flags = shlex.split(command)
            with Path(folder, "output").open("w") as output, redirect_stdout(output):
                if cli.main([name, str(path), *flags]) and name != "explain":  # which has something to explain
                    raise Refused(said.getvalue())

    return work


def _requesting(method, text):
    editor = Editor(text).finish()
    value, op = editor.place_of("%x"), editor.place_of("memref.store")
    params = {
        **{name: {"position": value, **more} for name, more in _AT_A_VALUE.items()},
        **_OF_THE_FILE,
        "codeAction": {"range": {"start": op, "end": op}, "context": {"diagnostics": []}},
        "prepareCallHierarchy": {"position": editor.place_of("@f0")},
        "selectionRange": {"positions": [op]},
    }
    return partial(editor.request, f"textDocument/{method}", **params[method])


def _asking(method, params, text):
    editor = Editor(text).finish()
    return partial(editor.request, method, position=editor.place_of("memref.store"), **params)


def _following_calls(direction, text):
    editor = Editor(text).finish()
    function = editor.place_of("@step(%x: f32") if direction == "incoming" else editor.place_of("@f0")
    editor.request("textDocument/prepareCallHierarchy", position=function)
    return partial(editor.request, f"callHierarchy/{direction}Calls", item=editor.result[0])


def _as_log(text):
    """Its passes rename the values, and change some ops."""
    header = "// -----// IR Dump After Pass (pass) //----- //\n"
    return "".join(f"{header}{_indented(each)}\n" for each in (text, text.replace("%v", "%w").replace("sqrt", "exp")))


def _indented(text):
    """A log is read by its layout."""
    lines, depth = [], 0
    for line in ["module {", *text.splitlines(), "}"]:
        depth -= line == "}"
        lines.append("  " * depth + line + "\n")
        depth += line.endswith("{")
    return "".join(lines)


def _tracing(text):
    log = _as_log(text)
    return commanding(f"log --origin {log.count(chr(10), 0, log.rindex('memref.store')) + 1}", log)


def _as_test(text, stale_line=""):
    checks = "// CHECK: gpu.func\n" + "// CHECK: math.sqrt\n" * text.count("math.sqrt")
    return f"// RUN: mlir-opt %s --cse | FileCheck %s\n{text}{stale_line}{checks}"


_ON_OTHER_TEXTS = {
    "check --fix": lambda text: text.replace("math.sqrt", "sqrt").replace("memref.load", "load"),
    "log": _as_log,
    "log --diff 2": _as_log,
    "log --function f0": _as_log,
    "test": _as_test,
    "test --update": partial(_as_test, stale_line="// CHECK: math.exp\n"),
    "test --generate": lambda text: f"// RUN: mlir-opt %s --cse | FileCheck %s\n{text}",
}
"""Commands, each with what it makes of a program."""


def on_other_text(command, text):
    return commanding(command, _ON_OTHER_TEXTS[command](text))


def _opening(text):
    return Editor(text).finish


def _editing(text):
    editor = Editor(text).finish()
    line = editor.place_of("memref.store")["line"]

    def work():
        editor.edit(line, 0, "%new = arith.negf %x : f32\n")
        editor.finish()

    return work


def _case(prepare, shape, size, *, on_host=False):
    return prepare(program(shape, size, on_host=on_host))


def _case_of(family, prepare, shape, size):
    return prepare(FAMILIES[family].program(shape, size))


def subjects():
    """Each name with a function from a shape and a size to the work. A pass is here as soon as it is defined."""
    for name, found in all_passes().items():
        is_for_kernels = "gpu" in name or found.anchor == "gpu.module"
        on_host = found.anchor in ("func.func", "FunctionOpInterface") or not is_for_kernels
        yield f"--{name}", partial(_case, partial(passing, name), on_host=on_host)
    for family, found in FAMILIES.items():
        for name in found.passes.split():
            yield f"--{name} on {family}", partial(_case_of, family, partial(passing, name))
        yield f"check on {family}", partial(_case_of, family, partial(commanding, "check"))
    for command in _COMMANDS:
        yield command, partial(_case, partial(commanding, command))
    for command in _ON_OTHER_TEXTS:
        yield command, partial(_case, partial(on_other_text, command))
    yield "log --origin", partial(_case, _tracing)
    for method in (*_AT_A_VALUE, *_OF_THE_FILE, "codeAction", "prepareCallHierarchy", "selectionRange"):
        yield method, partial(_case, partial(_requesting, method))
    for name, (method, params) in _OTHER_REQUESTS.items():
        yield name, partial(_case, partial(_asking, method, params))
    for direction in ("incoming", "outgoing"):
        yield f"{direction}Calls", partial(_case_of, "calls", partial(_following_calls, direction))
    yield "didOpen", partial(_case, _opening)
    yield "didChange", partial(_case, _editing)
