"""Warnings on the retired passes that RUN lines name."""

import re
from collections.abc import Iterator

from mlir_lens.checks.retired import CODE
from mlir_lens.checks.run_lines import RunLines
from mlir_lens.text.diagnostics import Diagnostic, Fix, Severity
from mlir_lens.text.edits import Edit, Span

_RENAMED = {
    "arith-bufferize": "one-shot-bufferize",
    "convert-linalg-to-llvm": "convert-linalg-to-loops",
    "convert-loop-to-std": "convert-scf-to-cf",
    "convert-memref-to-llvm": "finalize-memref-to-llvm",
    "convert-mesh-to-mpi": "convert-shard-to-mpi",
    "convert-scf-to-std": "convert-scf-to-cf",
    "convert-std-to-llvm": "convert-func-to-llvm",
    "convert-std-to-spirv": "convert-func-to-spirv",
    "finalizing-bufferize": "one-shot-bufferize",
    "func-bufferize": "one-shot-bufferize",
    "gpu-lower-to-nvvm": "gpu-lower-to-nvvm-pipeline",
    "linalg-bufferize": "one-shot-bufferize",
    "lower-gpu-ops-to-nvvm-ops": "convert-gpu-to-nvvm",
    "lower-gpu-ops-to-rocdl-ops": "convert-gpu-to-rocdl",
    "lower-to-llvm": "convert-to-llvm",
    "mesh-spmdization": "shard-partition",
    "scf-bufferize": "one-shot-bufferize",
    "sparse-compiler": "sparsifier",
    "tensor-bufferize": "one-shot-bufferize",
    "test-lower-to-nvvm": "gpu-lower-to-nvvm-pipeline",
}
_REPLACED = {
    "buffer-deallocation": "'buffer-deallocation-pipeline'",
    "gpu-to-cubin": "'nvvm-attach-target' and then 'gpu-module-to-binary' on the outer module",
    "gpu-to-hsaco": "'rocdl-attach-target' and then 'gpu-module-to-binary' on the outer module",
}
"""Those whose successors run elsewhere in the pipeline, or take other options."""
_LAST_IN = {
    "buffer-deallocation": 20,
    "convert-mesh-to-mpi": 21,
    "finalizing-bufferize": 19,
    "func-bufferize": 19,
    "mesh-spmdization": 21,
    "scf-bufferize": 19,
}
"""The others went before MLIR 19."""
_NAME = re.compile(r"""(?:(?<=\s)--?|[(,]\s*)([a-z][\w-]*)(?=[\s=,){'"]|$)""")


def retired_passes(run_lines: RunLines, release: int) -> Iterator[Diagnostic]:
    """Fix-all leaves them, since the rest of the command may need to change too."""
    for line in run_lines.directives:
        for found in _NAME.finditer(line.text):
            span, name = Span(*found.span(1)).shifted(line.start), found[1]
            if release <= _LAST_IN.get(name, 0):
                continue
            if new := _RENAMED.get(name):
                fixes = (Fix(f"Change to '{new}'", (Edit(*span, new),)),)
                yield Diagnostic(span, f"the pass '{name}' is now '{new}'", Severity.WARNING, CODE, fixes=fixes)
            elif name in _REPLACED:
                yield Diagnostic(span, f"the pass '{name}' is gone; run {_REPLACED[name]}", Severity.WARNING, CODE)
