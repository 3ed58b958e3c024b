"""What each named op computes, and how it indexes its operands.

A formula is in postfix. `a` to `d` are the inputs and `out` is the output; `cast` converts to the output's type.
A layout gives each operand one letter a dimension.
"""

from typing import NamedTuple

UNARY = ("abs", "ceil", "erf", "exp", "floor", "log", "negf", "reciprocal", "round", "rsqrt", "sqrt", "square", "tanh")
_ONLY_ELEMENTWISE = ("acos", "acosh", "asin", "asinh", "atan", "atanh", "cos", "log10", "log1p", "log2", "sin", "tan")
UNARY_FUNCTIONS = (*UNARY, *_ONLY_ELEMENTWISE)
_PRODUCT = "out a cast b cast mul add"
_QUANTIZED_PRODUCT = "out a cast c cast sub b cast d cast sub mul add"
_RANDOM_STEP = "1103515245 i32 mul 12345 i32 add"
_RANDOM = (
    f"2147483647 f64 @1 i32 @0 i32 c add {_RANDOM_STEP} add {_RANDOM_STEP} f64 add"
    " b a sub 2.3283064e-10 mul mul a add cast"
)
_FUNCTIONS = {"max": "max_signed", "min": "min_signed", "sum": "add"}
_SPATIAL = "dhw"
_LOOP_ORDERS = {
    "depthwise_conv_1d_ncw_cw": "nwcW",
    "depthwise_conv_2d_nchw_chw": "nhwcHW",
    "depthwise_conv_3d_ncdhw_cdhw": "ndhwDHWc",
    "depthwise_conv_3d_ndhwc_dhwc": "ndhwDHWc",
    "depthwise_conv_3d_ndhwc_dhwcm": "ndhwmDHWc",
}


class Named(NamedTuple):
    input_count: int
    formula: str
    layouts: str = ""
    """Empty where every operand has the output's shape, or the op states its own maps."""
    window: str = ""
    """The dimensions of the first operand over which a window slides. The window's own have capitals."""
    order: str = ""
    """The loops, unless they are the output's dimensions and then the second operand's other ones."""

    @property
    def loops(self) -> str:
        *inputs, output = self.layouts.split(",")
        return self.order or "".join(dict.fromkeys(output + "".join(inputs[1:])))

    @property
    def loop_names(self) -> tuple[str, ...]:
        """Such as `oh` for a row of the output, `kh` for one of the window, and `m0` for a row within a tile."""

        def name(letter: str) -> str:
            if letter.lower() in self.window:
                return f"k{letter.lower()}" if letter.isupper() else f"o{letter}"
            return f"{letter.lower()}0" if letter.isupper() else letter

        return tuple(map(name, self.loops))


def pointwise(function: str) -> Named:
    count = 1 if function in UNARY_FUNCTIONS else 3 if function == "select" else 2
    return Named(count, " ".join([*"abc"[:count], _FUNCTIONS.get(function, function)]))


def _convolution(name: str) -> Named:
    """`conv_2d_nhwc_hwcf` spells out its image and its filter."""
    rank, *layouts = name.removeprefix("depthwise_").removesuffix("_q").split("_")[1:]
    window = _SPATIAL[-int(rank[0]) :]
    image, filter = layouts or (window, window)
    output = image.replace("c", "f") if "f" in filter else image + "m" * ("m" in filter)
    filter = filter.translate(str.maketrans(window, window.upper()))
    order = _LOOP_ORDERS.get(name, "")
    if name.endswith("_q"):
        return Named(4, _QUANTIZED_PRODUCT, f"{image},{filter},,,{output}", window, order)
    return Named(2, _PRODUCT, f"{image},{filter},{output}", window, order)


def _pooling(name: str) -> Named:
    _, image, function = name.split("_", 2)
    window = "".join(letter for letter in image if letter in _SPATIAL)
    cast = "unsigned_cast" if function.endswith("unsigned") else "cast"
    return Named(2, f"out a {cast} {_FUNCTIONS.get(function, function)}", f"{image},{window.upper()},{image}", window)


_CONVOLUTIONS = """
    conv_1d conv_1d_ncw_fcw conv_1d_nwc_wcf conv_2d conv_2d_nchw_fchw conv_2d_nchw_fchw_q conv_2d_ngchw_fgchw
    conv_2d_ngchw_gfchw conv_2d_ngchw_gfchw_q conv_2d_nhwc_fhwc conv_2d_nhwc_fhwc_q conv_2d_nhwc_hwcf
    conv_2d_nhwc_hwcf_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q conv_3d conv_3d_ncdhw_fcdhw conv_3d_ndhwc_dhwcf
    conv_3d_ndhwc_dhwcf_q depthwise_conv_1d_ncw_cw depthwise_conv_1d_nwc_wc depthwise_conv_1d_nwc_wcm
    depthwise_conv_2d_nchw_chw depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q depthwise_conv_2d_nhwc_hwcm
    depthwise_conv_2d_nhwc_hwcm_q depthwise_conv_3d_ncdhw_cdhw depthwise_conv_3d_ndhwc_dhwc
    depthwise_conv_3d_ndhwc_dhwcm
"""
_POOLINGS = """
    pooling_nchw_max pooling_nchw_sum pooling_ncw_max pooling_ncw_sum pooling_ndhwc_max pooling_ndhwc_min
    pooling_ndhwc_sum pooling_nhwc_max pooling_nhwc_max_unsigned pooling_nhwc_min pooling_nhwc_min_unsigned
    pooling_nhwc_sum pooling_nwc_max pooling_nwc_max_unsigned pooling_nwc_min pooling_nwc_min_unsigned pooling_nwc_sum
"""
_BY_MNEMONIC = {
    **{name: pointwise(name) for name in (*UNARY, "add", "sub", "mul", "div", "div_unsigned", "max", "min", "powf")},
    **{name: _convolution(name) for name in _CONVOLUTIONS.split()},
    **{name: _pooling(name) for name in _POOLINGS.split()},
    "select": pointwise("select"),
    "copy": Named(1, "a cast"),
    "fill": Named(1, "a"),
    "fill_rng_2d": Named(3, _RANDOM, ",,,mn"),
    "contract": Named(2, _PRODUCT),
    "dot": Named(2, _PRODUCT, "k,k,"),
    "matvec": Named(2, _PRODUCT, "mk,k,m"),
    "vecmat": Named(2, _PRODUCT, "k,kn,n"),
    "matmul": Named(2, _PRODUCT, "mk,kn,mn"),
    "matmul_transpose_a": Named(2, _PRODUCT, "km,kn,mn"),
    "matmul_transpose_b": Named(2, _PRODUCT, "mk,nk,mn"),
    "batch_matmul_transpose_a": Named(2, _PRODUCT, "bkm,bkn,bmn"),
    "batch_matmul_transpose_b": Named(2, _PRODUCT, "bmk,bnk,bmn"),
    "mmt4d": Named(2, _PRODUCT, "mkMK,nkNK,mnMN", order="mnkMNK"),
    "batch_matvec": Named(2, _PRODUCT, "bmk,bk,bm"),
    "batch_vecmat": Named(2, _PRODUCT, "bk,bkn,bn"),
    "batch_matmul": Named(2, _PRODUCT, "bmk,bkn,bmn"),
    "batch_mmt4d": Named(2, _PRODUCT, "bmkMK,bnkNK,bmnMN", order="bmnkMNK"),
    "batch_reduce_matmul": Named(2, _PRODUCT, "bmk,bkn,mn", order="bmnk"),
    "quantized_matmul": Named(4, _QUANTIZED_PRODUCT, "mk,kn,,,mn"),
    "quantized_batch_matmul": Named(4, _QUANTIZED_PRODUCT, "bmk,bkn,,,bmn"),
}
NAMED = {f"linalg.{mnemonic}": named for mnemonic, named in _BY_MNEMONIC.items()}
MATMULS = ("linalg.matmul", "linalg.batch_matmul", "linalg.batch_reduce_matmul")
"""These may replace their layouts with maps of their own."""
