"""Every pass, command and request, on every shape of program."""

import io
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

from mlir_lens import cli, dialects
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.transforming import run_steps
from mlir_lens.passes.lowering import TARGET_TITLES
from mlir_lens.passes.pipeline import PipelineError, steps_named
from mlir_lens.passes.registry import all_passes
from tests.benchmarks.growth.editor import Editor, Refused
from tests.benchmarks.growth.shapes import program
from tools.raw_client import position

_OPTIONS = {"convert-gpu-to-rocdl": "chipset=gfx942", "convert-amdgpu-to-rocdl": "chipset=gfx942"}
_BEFORE = {"convert-gpu-to-spirv": ("spirv-attach-target", "caps=Shader exts=SPV_KHR_storage_buffer_storage_class")}
"""What must have run before a pass."""
_COMMANDS = [
    "check",
    "fmt",
    "opt",
    "opt --mlir-print-op-generic",
    "emit --to llvm --target sm_80 --module m0",
    "emit --to spv --module m0",
    "explain --no-mlir-opt --convert-scf-to-cf",
    "report --target sm_80",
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


def passing(name, text):
    chunk = Chunk(text, dialects.upstream(22))
    chunk.settle()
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
            name, *flags = command.split()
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


def subjects():
    """Each name with a function from a shape and a size to the work. A pass is here as soon as it is defined."""
    for name, found in all_passes().items():
        is_for_kernels = "gpu" in name or found.anchor == "gpu.module"
        on_host = found.anchor in ("func.func", "FunctionOpInterface") or not is_for_kernels
        yield f"--{name}", partial(_case, partial(passing, name), on_host=on_host)
    for command in _COMMANDS:
        yield command, partial(_case, partial(commanding, command))
    for method in (*_AT_A_VALUE, *_OF_THE_FILE, "codeAction", "prepareCallHierarchy", "selectionRange"):
        yield method, partial(_case, partial(_requesting, method))
    yield "didOpen", partial(_case, _opening)
    yield "didChange", partial(_case, _editing)
