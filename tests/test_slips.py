"""A misspelt name in a rule would cost its verdict in silence, so the names in the source are held to the catalog."""

import ast
import importlib
import inspect
import json
import pkgutil
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

import mlir_lens
from mlir_lens import releases
from mlir_lens.dialects import upstream
from mlir_lens.document.document import Document
from mlir_lens.ir.hooks import Answers
from mlir_lens.passes.patterns import Patterns
from mlir_lens.verifier.rules import AttributeRule
from tests.support import vulkan_binding
from tests.toy_dialects import context_with, toy_dialect

CONTEXTS = list(map(upstream, releases.ALL))
OPS = defaultdict(list)
"""By name, the definitions of all releases."""
for context in CONTEXTS:
    for name in (name for dialect in context.dialect_names for name in context.op_names(dialect)):
        OPS[name].append(context.definition(name))
SOURCE = Path(mlir_lens.__file__).parent
ACCESSORS = {
    **dict.fromkeys(("attr", "optional_attr", "integer", "integers", "string", "type_attr", "enum"), "attribute"),
    **dict.fromkeys(("operand", "optional_operand", "operand_group", "nested_operands"), "operand"),
    "set_attribute": "attribute",
    "result_group": "result",
    "region": "region",
    "has_trait": "trait",
}
UNDECLARED = {
    "attribute": {
        *("aliased", "coherent", "fp_rounding_mode", "no_signed_wrap", "no_unsigned_wrap", "spec_id"),  # SPIR-V's
        "no_contraction",  # SPIR-V's too
        *("sym_name", "mapping", "masked", "ShaderType", "__parallel_region_boundary_for_test"),
        *("__equivalent_func_args__", "__inplace_operands_attr__"),  # those of bufferization's test-analysis-only
    },
    "trait": {"MayHaveGraphRegions"},
}
"""Names that no definition has, besides those with a dialect's prefix."""
NOT_IN_THE_CATALOG = {
    *("gpu.kernel", "gpu.known_block_size", "gpu.known_cluster_size", "gpu.known_grid_size", "spirv.entry_point_abi"),
    *("nvvm.cluster_dim", "nvvm.kernel", "nvvm.reqntid", "rocdl.kernel", "rocdl.reqd_work_group_size"),
    "rocdl.wave.id",
}
"""The attributes of functions that interfaces are answered for, and an intrinsic that has no op."""


def parts_of(ops):
    names = defaultdict(set)
    for op in (op for definitions in ops for op in definitions):
        names["attribute"] |= op.inherent
        names["trait"] |= op.traits
        for kind in ("operand", "result", "region"):
            names[kind] |= getattr(op, f"{kind}s").index.keys()
    return names


def names_read(tree):
    """The expression that is asked, the kind of part, the name and the line."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(op, accessor), [ast.Constant(str(name)), *_]) if accessor in ACCESSORS:
                yield ast.unparse(op), ACCESSORS[accessor], name, node.lineno
            case (
                ast.Call(ast.Attribute(ast.Attribute(op, "attributes"), "get"), [ast.Constant(str(name)), *_])
                | ast.Subscript(ast.Attribute(op, "attributes"), ast.Constant(str(name)))
                | ast.Compare(ast.Constant(str(name)), _, [ast.Attribute(op, "attributes")])
            ):
                yield ast.unparse(op), "attribute", name, node.lineno


def is_known(kind, name, parts):
    return name in parts[kind] or name in UNDECLARED.get(kind, ()) or (kind == "attribute" and "." in name)


@cache
def tree_of(path):
    return ast.parse(Path(path).read_text("utf-8"))


@cache
def answers():
    """Each answer of any dialect or set of patterns in the package, with its keys."""
    pytest.importorskip("numpy", reason="the simulator needs the `run` extra")
    vulkan_binding()
    from mlir_lens.simulator.table import Semantics

    keys = defaultdict(set)
    for found in pkgutil.walk_packages(mlir_lens.__path__, "mlir_lens."):
        values = () if found.name.endswith("__main__") else vars(importlib.import_module(found.name)).values()
        for value in values:
            for hook, key, each in given_by(value):
                # The simulator gives whole dialects all of libm, and attributes are not in the catalog.
                if (hook is not Semantics or key in OPS) and hook is not AttributeRule:
                    keys[each if inspect.isfunction(each) else None].add(key)
    return keys


def given_by(value):
    if isinstance(value, Answers):
        yield from ((hook, name, each) for (hook, name), given in value.by_name.items() for _, each in given)
        yield from ((hook, pattern, each) for hook, pattern, (_, each) in value.by_pattern)
    if isinstance(value, Patterns):
        yield from ((value, name, each) for name, given in value._own.items() for each in given)


def test_every_part_that_the_source_names_is_one_of_some_op():
    parts = parts_of(OPS.values())
    read = [(path, *each) for path in SOURCE.rglob("*.py") for each in names_read(tree_of(path))]
    assert len(read) > 1000
    assert [f"{path}:{line}: {name}" for path, _, kind, name, line in read if not is_known(kind, name, parts)] == []


def test_a_rule_names_only_parts_of_the_ops_that_it_is_for():
    slips, checked = [], 0
    for function, keys in answers().items():
        if function and keys <= OPS.keys():
            code, parts = function.__code__, parts_of(map(OPS.get, keys))
            definitions = (node for node in ast.walk(tree_of(code.co_filename)) if isinstance(node, ast.FunctionDef))
            for node in definitions:
                if node.name == code.co_name and [*node.decorator_list, node][0].lineno == code.co_firstlineno:
                    read = [each for each in names_read(node) if each[0] == "op" and each[1] != "trait"]
                    checked += len(read)
                    slips += [
                        f"{code.co_filename}:{line}: {name}"
                        for _, kind, name, line in read
                        if not is_known(kind, name, parts)
                    ]
    assert checked > 500
    assert slips == []


def test_every_answer_is_for_something_that_exists():
    traits = parts_of(OPS.values())["trait"]

    facts_of = cache(lambda dialect: json.dumps([each.load(dialect).facts for each in CONTEXTS if each.load(dialect)]))

    def exists(key):
        """As an op, or as a custom directive, a parameter or a class."""
        if isinstance(key, re.Pattern):
            return any(map(key.fullmatch, (*OPS, *traits)))
        dialect, _, rest = key.partition(".")
        if (
            key in OPS
            or key in NOT_IN_THE_CATALOG
            or not rest
            or not any(each.has_dialect(dialect) for each in CONTEXTS)
        ):
            return True
        return re.search(rf'(\["custom", |"name": )"{re.escape(rest)}"|"{re.escape(key)}"', facts_of(dialect))

    assert sorted(str(key) for keys in answers().values() for key in keys if not exists(key)) == []


@pytest.mark.parametrize("slip", [lambda op: op.operand("valeu"), lambda op: op.integer("cuont")])
def test_a_rule_that_asks_for_a_part_that_its_op_lacks_is_logged_as_our_fault(slip, caplog):
    toy = toy_dialect(use={"operands": ["value"]})

    @toy.verifies("toy.use")
    def rule(op):
        yield str(slip(op))

    text = 'func.func @f(%x: i32) {\n  "toy.use"(%x) : (i32) -> ()\n  return\n}'
    assert Document(text, context_with(toy)).diagnostics() == []
    assert [record.levelname for record in caplog.records] == ["ERROR"]
    caplog.clear()
