"""Which chips have the instructions behind an op."""

import re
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
    is_specific: bool = False
    """Whether the chip must be named with the `a` or `f` that unlocks the features of its own line."""

    def is_met_by(self, chip: Chip) -> bool:
        has_version = any(first <= chip.version < beyond for first, beyond in self.versions)
        return has_version and (not self.is_specific or chip.name.endswith(("a", "f")))


def sm(least: int) -> Need:
    return Need(f"sm_{least} or later", ((divmod(least, 10), _ON),))


BLACKWELL = Need("sm_100a or a later chip with an 'a' or 'f'", (((10,), _ON),), is_specific=True)
FLOAT_REDUX = Need("sm_100a, sm_100f, sm_103a or sm_103f", (((10, 0), (10, 1)), ((10, 3), (10, 4))), is_specific=True)
CDNA2_ON = Need("gfx90a, gfx942 or gfx950", (((9, 0, 10), (9, 0, 11)), ((9, 4), (10,))))
_CDNA = Need("gfx908, gfx90a, gfx942 or gfx950", (((9, 0, 8), (9, 0, 9)), *CDNA2_ON.versions))
_CDNA_TO_2 = Need("gfx908 or gfx90a", (((9, 0, 8), (9, 0, 9)), ((9, 0, 10), (9, 0, 11))))
_CDNA3_ON = Need("gfx942 or gfx950", (((9, 4), (10,)),))
_GFX950 = Need("gfx950", (((9, 5), (10,)),))
_GFX12_ON = Need("gfx1200 or later", (((12,), _ON),))
_GFX1250_ON = Need("gfx1250 or later", (((12, 5), _ON),))
_GFX942 = Need("gfx942", (((9, 4, 2), (9, 5)),))
_OCP_FLOATS = Need("gfx950, or gfx1200 or later", (*_GFX950.versions, *_GFX12_ON.versions))
BYTE_FLOATS = {"f8E4M3FNUZ": _GFX942, "f8E5M2FNUZ": _GFX942, "f8E4M3FN": _OCP_FLOATS, "f8E5M2": _OCP_FLOATS}
"""AMD's chips compute with one pair of formats or the other."""

_NVIDIA = {
    r"nvvm\.wgmma\..*|nvgpu\.warpgroup\.mma": Need("sm_90a", (((9, 0), (9, 1)),), is_specific=True),
    r"nvvm\.setmaxregister": Need("sm_90a or a later chip with an 'a' or 'f'", (((9,), _ON),), is_specific=True),
    r"nvvm\.tcgen05\.(?!mma_smem_desc).*": Need("sm_100a to sm_110a", (((10,), (12,)),), is_specific=True),
    r"nvvm\.(convert\..*(f[46]x2|x4).*|mma\..*block_scale)": BLACKWELL,
    r"nvvm\.(clusterlaunchcontrol\..*|st\.bulk)": sm(100),
    r"gpu\.cluster_.*|nvgpu\.(tma\.(?!create).*|mbarrier\.(try_wait.*|.*expect_tx))": sm(90),
    r"nvvm\.(cluster\..*|read\.ptx\.sreg\.(n?cluster|aggr).*|cp\.async\.bulk.*|elect\.sync|stmatrix|mapa)": sm(90),
    r"nvvm\.(griddepcontrol|mbarrier\.(try_wait.*|.*_tx)|fence\.(mbarrier\.init|sc\.cluster|.*sync_restrict))": sm(90),
    r"nvvm\.convert\..*f8x2.*": sm(89),
    r"nvvm\.(redux\.sync|cp\.async\..*|mbarrier\..*|mma\.sp\.sync|convert\..*)": sm(80),
    r"nvgpu\.(device_async_.*|mbarrier\.(?!create|get).*|mma\.sp\.sync)": sm(80),
    r"nv(vm|gpu)\.ldmatrix": sm(75),
    r"nvvm\.(match\.sync|nanosleep|wmma\..*)|nv(vm|gpu)\.mma\.sync|gpu\.subgroup_mma_.*": sm(70),
    r"nvvm\.dot\..*": sm(61),
    r"nvvm\.(shfl\.sync|vote\.sync|bar\.warp\.sync)": sm(30),
}
_AMD = {
    r"rocdl\.mfma\.(scale\..*|f32\.(16x16x32|32x32x16)\.b?f16|i32\.(16x16x64|32x32x32)\.i8)": _GFX950,
    r"rocdl\.smfmac\..32\.((16x16x64|32x32x32)\.b?f16|(16x16x128|32x32x64)\..*)": _GFX950,
    r"rocdl\.(ds\.read\.tr.*|permlane32\.swap)": _GFX950,
    r"amdgpu\.(scaled_mfma|transpose_load|\w*scaled_(ext_packed|trunc))": _GFX950,
    r"rocdl\.mfma\..*xf32": _GFX942,
    r"rocdl\.(mfma\..*\.([fb][pf]8|i8)|smfmac\..*)|amdgpu\.sparse_mfma": _CDNA3_ON,
    r"rocdl\.mfma\.(f64\..*|.*\.1k)": CDNA2_ON,
    r"rocdl\.mfma\.(.*bf16|i32\.(32x32x8|16x16x16)i8)": _CDNA_TO_2,
    r"(rocdl|amdgpu)\.mfma.*": _CDNA,
    r"rocdl\.wmma\.(.*16x16x16\..f?p?8_.*|i32\.16x16x32\.iu4)": Need("gfx1200 or gfx1201", (((12,), (12, 5)),)),
    r"rocdl\.wmma\..*\.16x16x16\..*": Need("a chip from gfx1100 to gfx1201", (((11,), (12, 5)),)),
    r"amdgpu\.wmma": Need("gfx1100 or later", (((11,), _ON),)),
    r"rocdl\.(wmma\..*|cvt\.scale\..*|cluster\..*|tensor\..*|ds\.(load\.tr|atomic).*|.*\.prefetch|tanh)": _GFX1250_ON,
    r"rocdl\.(global\.load\.(async|tr[46]).*|s\.wait\.(async|tensor)cnt|s\.wakeup\.barrier)": _GFX1250_ON,
    r"gpu\.cluster_.*|amdgpu\.(scaled_wmma|scaled_ext_packed_matrix|tensor_\w+|make_\w*dma_\w+)": _GFX1250_ON,
    r"rocdl\.(permlane16\.swap|cvt\.scalef32\..*)|amdgpu\.permlane_swap": Need(
        "gfx950, or gfx1250 or later", (*_GFX950.versions, *_GFX1250_ON.versions)
    ),
    r"rocdl\.cvt\..*(fp8|bf8).*|amdgpu\.\w*fp8": Need(
        "gfx942, gfx950, or gfx1200 or later", (*_CDNA3_ON.versions, *_GFX12_ON.versions)
    ),
    r"rocdl\.(s\.barrier\..*|s\.get\..*barrier\.state|s\.wait\..*|global\.load\.tr\..*)": _GFX12_ON,
    r"rocdl\.permlanex16": Need("gfx1010 or later", (((10,), _ON),)),
    r"rocdl\.(global\.load\.lds|load\.to\.lds)|amdgpu\.gather_to_lds": Need("a gfx9 or gfx10 chip", (((9,), (11,)),)),
}


@cache
def need_of(op_name: str, vendor: Vendor) -> Need | None:
    """Among that vendor's chips. The first pattern that matches counts."""
    table = _NVIDIA if vendor is Vendor.NVIDIA else _AMD
    return next((need for pattern, need in table.items() if re.fullmatch(pattern, op_name)), None)
