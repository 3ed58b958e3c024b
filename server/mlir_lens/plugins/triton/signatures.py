"""The types of the operands and results of Triton's ops, from the few that each op writes after its colon."""

import re
from collections.abc import Callable, Sequence

from mlir_lens.api import Operation, Stated
from mlir_lens.plugins.triton.notation import pointee_of, shaped_type

_Texts = Sequence[str | None]
_Signature = tuple[_Texts, _Texts]
_Form = Callable[[Operation, Sequence[str], Sequence[str]], _Signature]

_TOKEN = "!ttg.async.token"
_FUNCTION_TYPE = re.compile(r":\s*\(")
_FORMS: dict[str, _Form] = {}


def stated_types(op: Operation, stated: Stated) -> _Signature | None:
    """An op that is not listed here may write anything after its colon, so only a function type counts."""
    if form := _FORMS.get(op.name):
        needs_no_type = form in (_gives_token, _in_order)
        return form(op, stated.types, stated.results or ()) if stated.types or needs_no_type else None
    if stated.results is not None and len(stated.types) == len(op.operands) and not op.regions:
        return (stated.types, stated.results) if _FUNCTION_TYPE.search(stated.text) else None
    return None


def _form_of(**names: str) -> Callable[[_Form], _Form]:
    def add(form: _Form) -> _Form:
        _FORMS.update({f"{dialect}.{name}": form for dialect, listed in names.items() for name in listed.split()})
        return form

    return add


def _with_element(type: str, element: str) -> str | None:
    if not type.startswith("tensor"):
        return element
    shaped = shaped_type(type)
    return shaped.with_element(element) if shaped else None


def _pointed_at(pointers: str) -> str | None:
    if shaped := shaped_type(pointers):
        element = pointee_of(shaped.element)
        return element and shaped.with_element(element)
    return pointee_of(pointers)


def _mask_for(pointers: str) -> str | None:
    return _with_element(pointers, "i1") if _pointed_at(pointers) else None


def _buffer(type: str) -> str:
    return f"!ttg.memdesc{type}" if type.startswith("<") else type


@_form_of(
    tt="assert bitcast broadcast descriptor_load expand_dims fp_to_fp int_to_ptr ptr_to_int reshape splat trans"
    " elementwise_inline_asm return reduce.return scan.return map_elementwise.return",
    ttg="convert_layout fp4_to_fp local_dealloc local_gather local_load memdesc_index memdesc_reinterpret"
    " memdesc_reshape memdesc_subslice memdesc_subview memdesc_trans warp_specialize warp_yield",
    ttng="tmem_subslice",
    amdg="concat extract_slice in_thread_transpose scaled_upcast_fp4 scaled_upcast_fp8",
)
def _in_order(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return [*map(_buffer, types)], [*map(_buffer, results)]


@_form_of(ttg="local_store", amdg="async_copy_local_to_global")
def _writes_into(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return [types[0], *map(_buffer, results)], ()


@_form_of(tt="get_num_programs get_program_id make_range", ttg="global_scratch_alloc")
def _only_result(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return (), types


@_form_of(tt="approx_divf clampf mulhiui precise_divf precise_sqrt")
def _all_alike(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return [types[0]] * len(op.operands), types


@_form_of(ttng="warp_group_dot_wait")
def _hands_on(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return types, types


@_form_of(ttg="async_commit_group async_wait")
def _gives_token(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return (), [_TOKEN]


@_form_of(tt="addptr")
def _moves_pointers(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return types, types[:1]


@_form_of(tt="cat join")
def _joins(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return [types[0], types[-1]], results


@_form_of(tt="split")
def _splits(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return types, [*results, *results]


@_form_of(tt="histogram")
def _counts(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return [types[0], _with_element(types[0], "i1")], results


@_form_of(tt="dot dot_scaled", ttng="warp_group_dot")
def _accumulates(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return [*types, *results], results


@_form_of(tt="load")
def _loads(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    if (loaded := _pointed_at(types[0])) is None:
        return (), ()
    return [types[0], _mask_for(types[0]), loaded], [loaded]


@_form_of(tt="store")
def _stores(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    stored = _pointed_at(types[0])
    return [types[0], stored, _mask_for(types[0])] if stored else (), ()


@_form_of(tt="descriptor_reduce descriptor_store")
def _stores_last(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return [*[None] * (len(op.operands) - 1), types[-1]] if len(types) == 2 else (), ()


@_form_of(ttg="async_copy_global_to_local")
def _copies(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    # With three operands, the last may be the mask or what fills its gaps.
    optional = [_mask_for(types[0]), _pointed_at(types[0])] if len(op.operands) == 4 else []
    return [types[0], *map(_buffer, results[:1]), *optional], [_TOKEN]


@_form_of(ttng="tmem_load")
def _loads_tensor_memory(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return types[:1], [*results[:1], _TOKEN][: len(op.results)] if len(results) == 1 else ()


@_form_of(ttng="tmem_store")
def _stores_tensor_memory(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    return [types[0], *map(_buffer, results[:1])], [_TOKEN]


@_form_of(tt="print")
def _prints(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    """Its operands stand between two colons."""
    return [type.removeprefix("%").strip(" :") for type in types if type != "%"], ()


@_form_of(amdg="buffer_load")
def _loads_at_offsets(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    loaded = (results or types)[-1]  # newer releases write the pointer's type and an arrow before it
    return [None, _with_element(loaded, "i32")], [loaded]


@_form_of(amdg="buffer_atomic_rmw buffer_store")
def _stores_at_offsets(op: Operation, types: Sequence[str], results: Sequence[str]) -> _Signature:
    stored = (results or types)[-1]
    return [stored, None, _with_element(stored, "i32")], [stored][: len(op.results)]
