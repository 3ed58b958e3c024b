"""Compares our LLVM IR with mlir-translate's, function by function, once both are optimized.

`python -m tests.backends.comparison` gives the figures for the whole corpus.
"""

import re
import sys
from collections import Counter

from mlir_lens import dialects
from mlir_lens.backends.llvm_ir import SourceFile, export
from mlir_lens.document import Chunk
from mlir_lens.passes.patterns import PassError
from mlir_lens.text.buffer import Buffer
from tests.support import corpus, mlir_opt, run_program

_PIPELINE = (
    "--pass-pipeline=builtin.module(gpu-kernel-outlining,convert-nvgpu-to-nvvm,convert-vector-to-scf,"
    "expand-strided-metadata,lower-affine,convert-scf-to-cf,gpu.module({},reconcile-unrealized-casts))"
)
_LOWERINGS = {"nvvm": "convert-gpu-to-nvvm", "rocdl": "convert-gpu-to-rocdl{chipset=gfx942}"}
_GPU_MODULE = re.compile(r"^( *)gpu\.module @.*?( attributes \{.*\})? \{\n((?:.*\n)*?)\1\}$", re.MULTILINE)
_FUNCTION = re.compile(r"^llvm\.func .*\n(?:(?:[ /^].*)?\n)*\}", re.MULTILINE)


def our_llvm_ir(text):
    return export(
        Chunk(text, dialects.upstream()).program, None, SourceFile("a.mlir", Buffer(text)), has_line_table=True
    )


def optimized_functions(llvm_ir, passes="default<O2>"):
    """By name, each with the module's globals, and with its attribute groups and metadata written out."""
    text = run_program("opt-22", "-S", "-strip-debug", f"-passes={passes},strip", stdin=llvm_ir).checked()
    text = re.sub(r" *; (?:preds|Function Attrs).*", "", text)
    numbered = dict(re.findall(r"^(?:attributes )?([#!][0-9]+) = (.*)", text, re.MULTILINE))

    def expanded(text, seen=()):
        def expand(found):
            return "<cycle>" if found[0] in seen else expanded(numbered.get(found[0], ""), (*seen, found[0]))

        return re.sub(r"[#!][0-9]+\b", expand, text)

    variables = sorted(re.findall(r"^[@%$].*", text, re.MULTILINE))
    functions = re.finditer(r"^define .*?(@\S+?)\((?:.*\n)*?\}$", text, re.MULTILINE)
    return {function[1]: "\n".join([*variables, expanded(function[0])]) for function in functions}


def compare(text):
    """For each function of a module that mlir-translate exports: theirs, and ours or why there is none."""
    theirs = run_program("mlir-translate-22", "--mlir-to-llvmir", stdin=text)
    if theirs.status:
        return {}
    try:
        ours, reason = optimized_functions(our_llvm_ir(text).text), "it is missing"
    except (PassError, AssertionError) as error:
        ours, reason = {}, str(error)
    return {name: (body, ours.get(name, reason)) for name, body in optimized_functions(theirs.output).items()}


def corpus_files(pattern):
    files = corpus().files().items()
    return [(name, path) for name, path in files if re.search(pattern, path.read_text("utf-8", "replace"))]


def lowered_modules(path, target):
    """Its kernels' modules as mlir-opt lowers them, each made a builtin.module."""
    flags = "--split-input-file", "--mlir-print-local-scope", _PIPELINE.format(_LOWERINGS[target])
    output = mlir_opt(*flags, path).output
    return [f"module{found[2] or ''} {{\n{found[3]}}}\n" for found in _GPU_MODULE.finditer(output)]


def written_modules(path):
    """Its functions that use nvvm or rocdl, each alone: the corpus is older than mlir-translate, which rejects some."""
    return [text for text in _FUNCTION.findall(path.read_text()) if re.search(r"^[^/]*\b(nvvm|rocdl)\.", text, re.M)]


def rows(stride=1):
    """Triples of a row's name, a file's name and a module."""
    for file, path in corpus_files(r"gpu\.(module|launch) ")[::stride]:
        for target in _LOWERINGS:
            yield from ((f"lowered to {target}", file, text) for text in lowered_modules(path, target))
    for file, path in corpus_files(r"llvm\.func(?s:.*)\b(nvvm|rocdl)\.")[::stride]:
        yield from (("written in nvvm or rocdl", file, text) for text in written_modules(path))


def main():
    same, total = Counter(), Counter()
    for row, file, text in rows():
        for name, (theirs, ours) in compare(text).items():
            total[row] += 1
            same[row] += ours == theirs
            if ours != theirs:
                print(f"{file}: {name} differs ({row})\n{theirs}\n{ours}\n", file=sys.stderr)
    for row in total:
        print(f"{row}: {same[row]} of {total[row]}")


if __name__ == "__main__":
    main()
