"""A whole module: what it requires, its entry points, and its members."""

from mlir_lens import ir
from mlir_lens.backends.spirv.binary import Section, blaming, case_number, literal_words, string_words
from mlir_lens.backends.spirv.functions import write_function, write_graph
from mlir_lens.backends.spirv.instructions import bind_global, operand_words
from mlir_lens.backends.spirv.scope import Scope
from mlir_lens.dialects.spirv.attributes import TripleAttr
from mlir_lens.ir import Operation
from mlir_lens.passes.patterns import Refusal

_EXECUTION_MODE_ID = 331
"""MLIR has no op for it, so a `spirv.ExecutionMode` whose values name constants stands in."""


def serialize(module: Operation) -> bytes:
    """The binary of a `spirv.module` that verifies. Raises `PassError` for what a binary cannot hold.

    Lines come from the ops' `loc(...)`, and inside `origins.reading_from` also from their text.
    """
    scope = Scope(module)
    with blaming(module):
        if (triple := module.optional_attr("vce_triple", TripleAttr)) is None:
            raise Refusal("it must state its version and capabilities, as in `requires #spirv.vce<v1.0, [Shader], []>`")
        _write_requirements(triple, scope)
    for op in sorted(module.regions[0].entry.ops, key=lambda member: not _is_import(member)):
        with blaming(op):
            _write_member(op, scope)
    return scope.binary.to_bytes(case_number("Version", triple.version))


def _is_import(op: Operation) -> bool:
    """Functions without a body must precede those with one."""
    return op.name == "spirv.func" and not op.regions[0].blocks


def _write_requirements(triple: TripleAttr, scope: Scope) -> None:
    for capability in dict.fromkeys(triple.capabilities):
        scope.binary.add(Section.CAPABILITIES, "Capability", case_number("Capability", capability))
    for extension in dict.fromkeys(triple.extensions):
        scope.binary.add(Section.EXTENSIONS, "Extension", *string_words(extension))
    models = (scope.module.attributes[name] for name in ("addressing_model", "memory_model"))
    scope.binary.add(Section.MEMORY_MODEL, "MemoryModel", *(word for model in models for word in literal_words(model)))


def _entry_point_words(op: Operation, scope: Scope) -> list[int]:
    function = op.attr("fn", ir.SymbolRefAttr)
    interface = map(scope.referenced, op.attr("interface", ir.ArrayAttr))
    return [scope.referenced(function), *string_words(function.path[0]), *interface]


def _write_member(op: Operation, scope: Scope) -> None:
    match op.name:
        case "spirv.func":
            write_function(op, scope)
        case "spirv.ARM.Graph":
            write_graph(op, scope)
        case "spirv.EntryPoint":
            model = literal_words(op.attributes["execution_model"])
            scope.binary.add(Section.ENTRY_POINTS, "EntryPoint", *model, *_entry_point_words(op, scope))
        case "spirv.ARM.GraphEntryPoint":
            scope.binary.add(Section.GRAPH_ENTRY_POINTS, "GraphEntryPointARM", *_entry_point_words(op, scope))
        case "spirv.ExecutionMode" if any(
            isinstance(each, ir.SymbolRefAttr) for each in op.attr("values", ir.ArrayAttr)
        ):
            function, *sizes = map(scope.referenced, (op.attributes["fn"], *op.attr("values", ir.ArrayAttr)))
            mode = literal_words(op.attributes["execution_mode"])
            scope.binary.add(Section.EXECUTION_MODES, _EXECUTION_MODE_ID, function, *mode, *sizes)
        case "spirv.ExecutionMode":
            scope.binary.add(Section.EXECUTION_MODES, "ExecutionMode", *operand_words(op, scope))
        case _ if op.symbol_name is not None:
            scope.symbol(op)
        case _ if not bind_global(op, scope):
            raise Refusal("it must be inside a function")
