"""Signature help: the syntax of the op being typed, or the parameters of the function that it calls."""

from mlir_lens import ir
from mlir_lens.document import Document
from mlir_lens.ide.completion.place import Place, place_at
from mlir_lens.ide.completion.signatures import Parameter, Signature, active_part, signature_of_op
from mlir_lens.ide.completion.symbols import Call, call_at, parameters_of
from mlir_lens.ide.records import op_docs
from mlir_lens.interfaces.functions import known_signature
from mlir_lens.text.edits import Span


def signature_help(document: Document, offset: int) -> Signature | None:
    if (place := place_at(document, offset)) is None or (state := place.expected.op) is None:
        return None
    if (call := call_at(place)) and call.argument is not None:
        return _callee(call, call.argument)
    if place.op is None or place.chunk.text.startswith('"', state.start):
        return None
    if (signature := signature_of_op(place.op)) is None:
        return None
    docs = op_docs(document.context, place.op)
    return signature._replace(summary=docs.summary if docs else "", active=_active(place, signature))


def _active(place: Place, signature: Signature) -> int | None:
    names, part = [parameter.name for parameter in signature.parameters], active_part(place)
    return names.index(part) if part in names else None


def _callee(call: Call, argument: int) -> Signature:
    label = f"{call.reference}("
    parameters: list[Parameter] = []
    for name, type in parameters_of(call.callee):
        label += ", " * bool(parameters)
        shown = ": ".join(filter(None, (name, "" if type is ir.UNKNOWN else str(type))))
        parameters.append(Parameter(name, Span(len(label), len(label) + len(shown))))
        label += shown
    signature = known_signature(call.callee)
    results = str(ir.FunctionType((), signature.results)).removeprefix("()") if signature and signature.results else ""
    return Signature(f"{label}){results}", tuple(parameters), active=argument if argument < len(parameters) else None)
