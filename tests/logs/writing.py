"""Small logs, written as mlir-opt writes them."""

import json
from textwrap import indent

from tests.support import mlir_lens

ADD = "%0 = arith.addi %arg0, %arg0 : i32"
MUL = "%0 = arith.muli %arg0, %arg0 : i32"


def function(name, *ops, result="%0"):
    body = "".join(f"  {op}\n" for op in ops)
    return f"func.func @{name}(%arg0: i32) -> i32 {{\n{body}  return {result} : i32\n}}\n"


def module(*ops, head="module"):
    return f"{head} {{\n{indent(''.join(ops), '  ')}}}\n"


def dump(flag, text, when="After", *, failed=False):
    return f"// -----// IR Dump {when} {flag.title()}Pass{' Failed' * failed} ({flag}) //----- //\n{text}\n"


STORY = (
    dump("start", module(function("f", ADD), function("g", ADD)))
    + dump("idle", function("f", ADD))
    + dump("square", function("g", "%1 = arith.constant 7 : i32", MUL))
    + dump("rest", module(function("f", ADD), function("g", "%c7 = arith.constant 7 : i32", MUL)))
    + dump("clean", module(function("f", ADD), function("g", MUL)))
    + dump("lower", function("g", MUL.replace("arith.muli", "llvm.mul")), failed=True)
)


def log(text, *arguments):
    return mlir_lens("log", "-", *arguments, stdin=text).checked()


def listed(path, *arguments):
    return json.loads(mlir_lens("log", path, "--format", "json", *arguments).checked())


def marks(text, *arguments):
    return [each["changed"] for each in json.loads(log(text, "--format", "json", *arguments))]


def changed_lines(text, number, *arguments):
    return [line for line in log(text, "--diff", number, *arguments).splitlines()[2:] if line[0] in "+-"]
