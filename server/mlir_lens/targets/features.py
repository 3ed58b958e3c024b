"""Which chips, and which versions of PTX, have the instructions behind an op."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from mlir_lens.targets import Chip, Vendor

_Version = tuple[int, ...]
_ON = (99,)

VENDORS = {"nvvm": Vendor.NVIDIA, "nvgpu": Vendor.NVIDIA, "rocdl": Vendor.AMD, "amdgpu": Vendor.AMD}
"""By dialect."""


class Need(NamedTuple):
    wording: str
    versions: tuple[tuple[_Version, _Version], ...]
    """Each from a version on, and before another."""
    suffixes: tuple[str, ...] = ("",)
    """The chip's name must end in one: an `a` or `f` unlocks the features of its own line."""
    ptx: int = 0
    """The least version, times 10, where the chip's own least one may not do."""

    def is_met_by(self, chip: Chip) -> bool:
        has_version = any(first <= chip.version < beyond for first, beyond in self.versions)
        return has_version and chip.name.endswith(self.suffixes)


def sm(least: int, ptx: int = 0) -> Need:
    return Need(f"sm_{least} or later", ((divmod(least, 10), _ON),), ptx=ptx)


_A, _A_OR_F = ("a",), ("a", "f")
_BLACKWELL = Need("sm_100a or a later chip with an 'a' or 'f'", (((10,), _ON),), _A_OR_F)
_TENSOR_MEMORY = Need("sm_100a to sm_110a", (((10,), (12,)),), _A_OR_F)
_TENSOR_MEMORY_A = Need("sm_100a to sm_110a, with the 'a'", _TENSOR_MEMORY.versions, _A)
_SM_120 = Need("sm_120a or a later chip with an 'a' or 'f'", (((12,), _ON),), _A_OR_F)
FLOAT_REDUX = Need("sm_100a, sm_100f, sm_103a or sm_103f", (((10, 0), (10, 1)), ((10, 3), (10, 4))), _A_OR_F)
_RANDOM_ROUNDING = Need("sm_100a or sm_103a", FLOAT_REDUX.versions, _A, 87)

_CDNA2_ON = Need("gfx90a, gfx942 or gfx950", (((9, 0, 10), (9, 0, 11)), ((9, 4), (10,))))
_CDNA = Need("gfx908, gfx90a, gfx942 or gfx950", (((9, 0, 8), (9, 0, 9)), *_CDNA2_ON.versions))
_CDNA_TO_2 = Need("gfx908 or gfx90a", (((9, 0, 8), (9, 0, 9)), ((9, 0, 10), (9, 0, 11))))
_CDNA3_ON = Need("gfx942 or gfx950", (((9, 4), (10,)),))
_CDNA_BYTE_FLOATS = Need("gfx942 or gfx950", (((9, 4, 2), (10,)),))
_GFX942 = Need("gfx942", (((9, 4, 2), (9, 5)),))
_GFX950 = Need("gfx950", (((9, 5), (10,)),))
_GFX11 = Need("a gfx11 chip", (((11,), (12,)),))
_GFX1200 = Need("gfx1200 or gfx1201", (((12,), (12, 5)),))
_GFX12_ON = Need("gfx1200 or later", (((12,), _ON),))
_GFX1250_ON = Need("gfx1250 or later", (((12, 5), _ON),))
_BEFORE_GFX10 = Need("a chip before gfx1010", (((0,), (10,)),))
_BEFORE_GFX1250 = Need("a chip before gfx1250", (((0,), (12, 5)),))
_OCP_FLOATS = Need("gfx950, or gfx1200 or later", (*_GFX950.versions, *_GFX12_ON.versions))

_NVIDIA = {
    r"nvvm\.wgmma\..*|nvgpu\.warpgroup\.mma": Need("sm_90a", (((9, 0), (9, 1)),), _A_OR_F),
    r"nvvm\.setmaxregister": Need("sm_90a or a later chip with an 'a' or 'f'", (((9,), _ON),), _A_OR_F),
    r"nvvm\.tcgen05\.shift": _TENSOR_MEMORY_A,
    r"nvvm\.tcgen05\.mma\..*block_scale": _TENSOR_MEMORY._replace(ptx=88),
    r"nvvm\.tcgen05\.(?!mma_smem_desc).*": _TENSOR_MEMORY,
    r"nvvm\.mma\..*block_scale": _SM_120,
    r"nvvm\.convert\..*x4.*": _RANDOM_ROUNDING,
    r"nvvm\.convert\.(.*f[46]x2.*|bf16x2\.to\.f8x2|f8x2\.to\.bf16x2)": _BLACKWELL,
    r"nvvm\.(clusterlaunchcontrol\..*|st\.bulk)": sm(100),
    r"nvvm\.fence\..*sync_restrict": sm(90, 86),
    r"nvvm\.fence\.proxy\.(acquire|release)|nvgpu\.tma\.fence\.descriptor": sm(90, 83),
    r"nvvm\.read\.ptx\.sreg\.aggr.*": sm(90, 81),
    r"nvvm\.(cp\.async\.bulk.*|elect\.sync|mbarrier\..*_tx|fence\.mbarrier\.init|cluster\.arrive\.relaxed)": sm(90, 80),
    r"nvgpu\.(tma\.(?!create).*|mbarrier\..*expect_tx)|nvvm\.(prefetch|mbarrier\.arrive_drop)": sm(90, 80),
    r"gpu\.cluster_.*|nv(vm|gpu)\.mbarrier\.try_wait.*": sm(90),
    r"nvvm\.(cluster\..*|read\.ptx\.sreg\.n?cluster.*|stmatrix|mapa|griddepcontrol|fence\.sc\.cluster)": sm(90),
    r"nvvm\.convert\..*f8x2.*": sm(89),
    r"nv(vm|gpu)\.mma\.sp\.sync": sm(80, 71),
    r"nvvm\.(redux\.sync|cp\.async\..*|mbarrier\..*|convert\..*)": sm(80),
    r"nvgpu\.(device_async_.*|mbarrier\.(?!create|get).*)": sm(80),
    r"nv(vm|gpu)\.ldmatrix": sm(75, 65),
    r"nvvm\.fence\.proxy": sm(70, 75),
    r"nv(vm|gpu)\.mma\.sync": sm(70, 64),
    r"nvvm\.nanosleep": sm(70, 63),
    r"nvvm\.(match\.sync|wmma\..*)|gpu\.subgroup_mma_(load_matrix|store_matrix|compute)": sm(70),
    r"nvvm\.dot\..*": sm(61),
    r"nvvm\.(shfl\.sync|vote\.sync|bar\.warp\.sync)": sm(30, 60),
}
_AMD = {
    r"rocdl\.mfma\.(scale\..*|f32\.(16x16x32|32x32x16)\.b?f16|i32\.(16x16x64|32x32x32)\.i8)": _GFX950,
    r"rocdl\.smfmac\..32\.((16x16x64|32x32x32)\.b?f16|(16x16x128|32x32x64)\..*)": _GFX950,
    r"rocdl\.(ds\.read\.tr.*|permlane32\.swap|cvt\.scalef32\.(?!(sr\.)?pk(8|16)\.).*)": _GFX950,
    r"amdgpu\.(scaled_mfma|transpose_load|\w*scaled_(ext_packed|trunc))": _GFX950,
    r"rocdl\.mfma\..*xf32": _GFX942,
    r"rocdl\.s?mfmac?\..*\.[fb][pf]8": _CDNA_BYTE_FLOATS,
    r"rocdl\.(mfma\..*\.i8|smfmac\..*)|amdgpu\.sparse_mfma": _CDNA3_ON,
    r"rocdl\.mfma\.(f64\..*|.*\.1k)": _CDNA2_ON,
    r"rocdl\.mfma\.(.*bf16|i32\.(32x32x8|16x16x16)i8)": _CDNA_TO_2,
    r"(rocdl|amdgpu)\.mfma.*": _CDNA,
    r"rocdl\.(wmma\.(.*16x16x16\..f?p?8_.*|i32\.16x16x32\.iu4)|s\.wait\.expcnt)": _GFX1200,
    r"rocdl\.wmma\..*\.16x16x16\..*": Need("a chip from gfx1100 to gfx1201", (((11,), (12, 5)),)),
    r"amdgpu\.wmma": Need("gfx1100 or later", (((11,), _ON),)),
    r"rocdl\.(wmma\..*|cvt\.scale.*|cluster\..*|tensor\..*|ds\.(load\.tr|atomic).*|.*\.prefetch|tanh)": _GFX1250_ON,
    r"rocdl\.(global\.load\.(async|tr[46]).*|s\.wait\.(async|tensor)cnt|s\.wakeup\.barrier)": _GFX1250_ON,
    r"gpu\.cluster_.*|amdgpu\.(scaled_wmma|scaled_ext_packed_matrix|tensor_\w+|make_\w*dma_\w+)": _GFX1250_ON,
    r"rocdl\.permlane16\.swap|amdgpu\.permlane_swap": Need(
        "gfx950, or gfx1250 or later", (*_GFX950.versions, *_GFX1250_ON.versions)
    ),
    r"rocdl\.cvt\..*(fp8|bf8).*|amdgpu\.\w*fp8": Need(
        "gfx942, gfx950, or gfx1200 or later", (*_CDNA_BYTE_FLOATS.versions, *_GFX12_ON.versions)
    ),
    r"rocdl\.(s\.barrier\..*|s\.get\..*barrier\.state|s\.wait\..*|global\.load\.tr\..*)": _GFX12_ON,
    r"rocdl\.s\.waitcnt": _BEFORE_GFX1250,
    r"rocdl\.(ds_bpermute|update\.dpp)|amdgpu\.dpp": Need("gfx801 or later", (((8,), _ON),)),
    r"rocdl\.permlanex16": Need("gfx1010 or later", (((10,), _ON),)),
    r"rocdl\.(.*\.load\.lds|load\.to\.lds)|amdgpu\.gather_to_lds": Need("a gfx9 or gfx10 chip", (((9,), (11,)),)),
}


class _Form(NamedTuple):
    """One that needs more than its op does."""

    ops: str
    details: str
    """A pattern to search for. Its group, if it has one, goes into the wording."""
    wording: str
    need: Need


def _on(ops: str, element: str, need: Need) -> _Form:
    return _Form(ops, rf"(?:\b|(?<=x))({element})\b", "on {}", need)


_WARP_MATRIX = r"gpu\.subgroup_mma_(load_matrix|store_matrix|compute)|nvvm\.wmma\..*"
_MMA = r"nv(vm|gpu)\.mma\.(sp\.)?sync"
_TENSOR_COPY = r"nvvm\.cp\.async\.bulk\.tensor\..*"
_NVIDIA_FORMS = (
    _on(r"nvvm\.redux\.sync", "f32", FLOAT_REDUX),
    _on(r"llvm\.(atomicrmw|cmpxchg)", "[if]128", sm(90, 84)),
    _on(_MMA, "e3m2|e2m3|e2m1", _SM_120),
    _on(_MMA, "e4m3|e5m2", sm(89, 84)),
    _Form(r"nvvm\.mma\.sync", r"(?=.*(e4m3|e5m2)).*(?:k = 16>|xf16)", "on {}", sm(89, 87)),
    _on(f"{_MMA}|{_WARP_MATRIX}", "bf16|tf32|f64", sm(80)),
    _on(_WARP_MATRIX, "[su]i?8|i8|s32", sm(72, 63)),
    _Form(_WARP_MATRIX, r"\b(?:m=|matrix<)(?:8|32)[ x]|matrix<16x(?:8|32)x", "of this shape", sm(70, 61)),
    _Form(_MMA, r"m = 16, n = 8, k = (?!8>)|mmaShape=\[16, 8, (?!8\])|<b1>", "of this shape", sm(80)),
    _Form(_MMA, r"m = 16|mmaShape=\[16|[<x][sui][48]>", "of this shape", sm(75, 65)),
    _Form(_MMA, "and_popc", "with and_popc", sm(80, 71)),
    _Form(_MMA, "orderedMetadata", "with ordered metadata", sm(80, 85)),
    _Form(r"nvvm\.wgmma\.mma_async", r"(?=.*<s8>).*<u8>", "on mixed signs", sm(90, 84)),
    _Form(r"nvvm\.(ld|st)matrix", r"elt_type<(b8[^>]*)>", "on {}", _BLACKWELL),
    _Form(r"nvvm\.fence\.proxy", "<async", "for the async proxy", sm(90, 80)),
    _Form(r"nvvm\.memory\.barrier", "<cluster>", "for a cluster", sm(90)),
    _Form(r"llvm\.inline_asm", r'="mma\.sp\.', "for a sparse product", sm(80, 71)),
    _Form(r"nvvm\.mbarrier\..*", "relaxed=true", "with relaxed order", sm(90, 86)),
    _Form(r"nvvm\.mbarrier\..*", "<cluster>|ptr<7>", "for a cluster", sm(90, 80)),
    _Form(r"nvvm\.mbarrier\.arrive", "%count", "with a count", sm(90)),
    _Form(r"nvvm\.mbarrier\.test\.wait", r"\bi32\b", "for a phase", sm(80, 71)),
    _Form(r"nvvm\.cp\.async\.bulk\.global\.shared\.cta", "%byteMask", "with a byte mask", sm(100)),
    _Form(
        r"nvvm\.cp\.async\.bulk\.(tensor\.)?shared\.cluster\.global", "^(?!.*ptr<7>)", "to its own block", sm(90, 86)
    ),
    _Form(_TENSOR_COPY, r"(im2col_w\w*|tile_[gs]\w+4|cta_[12])\b", "with {}", _TENSOR_MEMORY),
    _Form(r"nvvm\.clusterlaunchcontrol\.try\.cancel", "multicast", "with multicast", _BLACKWELL),
    _Form(r"nvvm\.convert\.float\.to\.tf32", "(?=.*<r[nz]>).*satfinite", "that saturates so", sm(100)),
    _Form(r"nvvm\.convert\.float\.to\.tf32", "<(r[nz])>", "with rounding {}", sm(90)),
    _Form(r"nvvm\.convert\.(float\.to\.tf32|f32x2\.to\.b?f16x2)", "satfinite", "that saturates", sm(80, 81)),
    _Form(r"nvvm\.convert\..*", "<rs>", "with stochastic rounding", _RANDOM_ROUNDING),
    _on(r"nvvm\.convert\..*", "f8E8M0FNU", _BLACKWELL),
    _Form(
        r"nvvm\.tcgen05\.mma.*", "kind<i8>", "on i8", Need("sm_100a or sm_110a", (((10,), (10, 2)), ((11,), (12,))), _A)
    ),
    _Form(r"nvvm\.tcgen05\.mma\.sp\.block_scale", r"<(mxf4\w*)>", "on {}", _TENSOR_MEMORY_A),
)

_BUFFER_ADD, _BUFFER_MAX = (rf"(amdgpu|rocdl)\.raw.(ptr\.)?buffer.atomic.f{kind}" for kind in ("add", "max"))
_AMD_FORMS = (
    _on(r"amdgpu\.mfma", "f64", _CDNA2_ON),
    _on(r"amdgpu\.\w*(mma|mfma|fp8)", "f8E4M3FNUZ|f8E5M2FNUZ", _GFX942),
    _on(r"amdgpu\.\w*(mma|mfma|fp8)", "f8E4M3FN|f8E5M2", _OCP_FLOATS),
    _Form(r"amdgpu\.wmma", r"\bk=16 .*%destC vector<16x", "on 16 elements", _GFX11),
    _Form(r"rocdl\.wmma\..*16x16x16\..*", r"%c vector<(?:16x|4xi32)", "on 16 elements", _GFX11),
    _on(r"rocdl\.(sin|cos|rcp|rsq|exp2?|log|sqrt)", "bf16", _GFX1250_ON),
    _Form(r"amdgpu\.permlane_swap", "row_length=32", "of 32 lanes", _GFX950),
    _Form(r"amdgpu\.memory_counter_wait", "tensor=", "for tensors", _GFX1250_ON),
    _Form(r"amdgpu\.memory_counter_wait", "exp=", "for exports", _BEFORE_GFX1250),
    _Form(r"amdgpu\.dpp", r"\b(wave_\w+|row_bcast\w+)", "with {}", _BEFORE_GFX10),
    _Form(r"rocdl\.update\.dpp", r"dppCtrl=3(?:04|08|12|16|22|23)\b", "across rows", _BEFORE_GFX10),
    _on(_BUFFER_ADD, "bf16", _OCP_FLOATS),
    _on(_BUFFER_ADD, "f16", Need(f"{_CDNA.wording}, or gfx1200 or later", (*_CDNA.versions, *_GFX12_ON.versions))),
    _on(_BUFFER_ADD, "f32", Need(f"{_CDNA.wording}, or gfx1100 or later", (*_CDNA.versions, ((11,), _ON)))),
    _on(_BUFFER_MAX, "f32", Need("gfx1010 or later", (((0,), (8,)), ((10,), _ON)))),
    _on(
        _BUFFER_MAX,
        "f64",
        Need(
            "gfx90a, gfx942, gfx950, a gfx10 chip or gfx1250",
            (((0,), (8,)), *_CDNA2_ON.versions, ((10,), (11,)), *_GFX1250_ON.versions),
        ),
    ),
)


@cache
def _by_name(op_name: str, vendor: Vendor) -> tuple[Need | None, list[_Form]]:
    """Of the needs of whole ops, the first whose pattern matches counts."""
    table, forms = (_NVIDIA, _NVIDIA_FORMS) if vendor is Vendor.NVIDIA else (_AMD, _AMD_FORMS)
    need = next((need for pattern, need in table.items() if re.fullmatch(pattern, op_name)), None)
    return need, [form for form in forms if re.fullmatch(form.ops, op_name)]


def needs_of(op_name: str, chip: Chip, details: Callable[[], str]) -> Iterator[tuple[str, Need]]:
    """Among the chips of its vendor, each with the words for the form of the op that has the need.

    `details` spells attributes as `name=value`, then the operands that are there as `%name`, and then the types.
    """
    need, forms = _by_name(op_name, chip.vendor)
    if need:
        # These conversions came to sm_89 one version later than to sm_90.
        yield "", need._replace(ptx=81) if need == sm(89) and chip.version < (9,) else need
    spelled = details() if forms else ""
    for form in forms:
        if found := re.search(form.details, spelled):
            yield form.wording.format(*found.groups()), form.need
