"""Inputs on which a cost once grew too fast."""

import random
from functools import partial

from tests.benchmarks.growth.editor import Editor
from tests.benchmarks.growth.families import FAMILIES
from tests.benchmarks.growth.shapes import host_function, program
from tests.benchmarks.growth.subjects import commanding, on_other_text, passing
from tools.raw_client import position
from tools.workloads import HEADER, additions, workload


def _on_shape(prepare, shape):
    return lambda size: prepare(program(shape, size))


def _on_family(name, family, shape):
    return lambda size: passing(name, FAMILIES[family].program(shape, size))


def _insertions(size):
    vector = f"vector<{size}xf32>"
    body = [f"%v0 = vector.broadcast %x : f32 to {vector}", "%e0 = arith.negf %x : f32"]
    for at in range(size):
        body += [
            f"%v{at + 1} = vector.insert %e{at}, %v{at}[{at}] : f32 into {vector}",
            f"%x{at + 1} = vector.extract %v{at + 1}[{at // 2}] : f32 from {vector}",
            f"%e{at + 1} = arith.negf %x{at + 1} : f32",
        ]
    body.append(f"vector.print %v{size} : {vector}")
    return passing("canonicalize", "\n".join(host_function("f", body)))


def _nested_choices(size):
    """Each level writes to the tensor, and only one of its regions goes on."""
    tensor = "tensor<8xf32>"
    lines = [f"func.func @f(%v0: {tensor}, %n: index, %flag: i1, %x: f32) -> {tensor} {{"]
    for at in range(1, size + 1):
        lines += [f"%v{at} = tensor.insert %x into %v{at - 1}[%n] : {tensor}", f"%r{at} = scf.if %flag -> {tensor} {{"]
    for at in range(size, 0, -1):
        inner = f"%r{at + 1}" if at < size else f"%v{at}"
        lines += [f"scf.yield {inner} : {tensor}", "} else {", f"scf.yield %v{at} : {tensor}", "}"]
    return passing("one-shot-bufferize", "\n".join([*lines, f"return %r1 : {tensor}", "}"]))


def _undefined_names(size):
    """The whole of a lit test is selected."""
    body = [f"%sum{at} = arith.addf %x, %summ{at} : f32" for at in range(size)]
    editor = Editor("\n".join(["// RUN: mlir-opt %s", *host_function("f", body)])).finish()
    everything = {"start": position(0, 0), "end": position(size + 5, 0)}
    return partial(editor.request, "textDocument/codeAction", range=everything, context={"diagnostics": []})


def _typing(editor, line, column, keys):
    """The errors are published after each key."""

    def work():
        for at, key in enumerate(keys):
            editor.edit(line, column + at, key)
            editor.publish_errors()

    return work


def _long_line(size):
    """`size` is in thousands of characters."""
    constant = f'%weights = arith.constant dense<"0x{"00" * 500 * size}"> : tensor<{500 * size}xi8>'
    editor = Editor("\n".join(host_function("f", [constant]))).finish()
    return _typing(editor, 4, len("%weights"), "2")


def _unpaired_brace(name, size):
    lines = workload(f"{name}-{size}", random.Random(0))
    editor, sites = Editor("\n".join(lines)).publish_errors(), additions(lines)
    editor.edit(line := sites[len(sites) // 2], 0, "    scf.execute_region {\n      \n")
    return _typing(editor.publish_errors(), line + 1, 6, "%t = arith")


def _broken_header(size):
    lines = workload(f"flat-{size}", random.Random(0))
    return _typing(Editor("\n".join(lines)).publish_errors(), HEADER, lines[HEADER].index("%in"), "%")


CASES = {
    "canonicalize, nested loops": (40, _on_shape(partial(passing, "canonicalize"), "depth")),
    "canonicalize, insertions and extractions": (200, _insertions),
    "cse, nested loops with results": (40, _on_family("cse", "pure ops", "depth")),
    "inline, calls of a function of blocks": (100, _on_family("inline", "calls of blocks", "ops")),
    "one-shot-bufferize, nested loops": (40, _on_family("one-shot-bufferize", "tensor elements", "depth")),
    "one-shot-bufferize, nested choices": (40, _nested_choices),
    "linalg-fuse-elementwise-ops, a chain": (40, _on_family("linalg-fuse-elementwise-ops", "linalg on tensors", "ops")),
    "test --update, checks in one function": (200, _on_shape(partial(on_other_text, "test --update"), "ops")),
    "check, nested loops": (40, _on_shape(partial(commanding, "check"), "depth")),
    "emit --to spv, nested loops": (40, _on_shape(partial(commanding, "emit --to spv"), "depth")),
    "lower --to spirv, nested loops": (30, _on_shape(partial(commanding, "lower --to spirv"), "depth")),
    "lower --to spirv, modules": (100, _on_shape(partial(commanding, "lower --to spirv"), "modules")),
    "code actions, undefined names": (100, _undefined_names),
    "a key in a long line, kB": (5_000, _long_line),
    "ten keys with a brace unpaired, kernels": (10_000, partial(_unpaired_brace, "kernels")),
    "ten keys with a brace unpaired, flat": (5_000, partial(_unpaired_brace, "flat")),
    "breaking a header, ops": (5_000, _broken_header),
}
"""Each with its smaller size."""
