"""The standard dialect, whose ops were written with or without `std.`."""

from mlir_lens.checks.retired.rules import ENTRIES, TYPE, Row, renames, rewrite

_HEIRS = {
    "arith.": """
        addf addi subf subi mulf muli divf remf negf cmpf cmpi select constant bitcast index_cast trunci
        sitofp uitofp fptosi fptoui maxf minf maxsi maxui minsi minui and:andi or:ori xor:xori
        divis:divsi divi_signed:divsi diviu:divui divi_unsigned:divui
        remis:remsi remi_signed:remsi remiu:remui remi_unsigned:remui
        ceildivi_signed:ceildivsi floordivi_signed:floordivsi
        shlis:shli shift_left:shli shift_right_signed:shrsi shift_right_unsigned:shrui
        sexti:extsi sign_extendi:extsi zexti:extui zero_extendi:extui fpext:extf fptrunc:truncf
    """,
    "math.": """
        absf ceilf:ceil floorf:floor fmaf:fma copysign cos sin tanh atan atan2 exp exp2 expm1
        log log10 log1p log2 powf sqrt rsqrt
    """,
    "memref.": """
        alloc alloca dealloc load store view subview dim rank prefetch transpose dma_start dma_wait
        assume_alignment atomic_rmw generic_atomic_rmw atomic_yield tensor_store
        memref_cast:cast memref_reshape:reshape memref_reinterpret_cast:reinterpret_cast
        global_memref:global get_global_memref:get_global
    """,
    "tensor.": """
        extract_element:extract tensor_cast:cast tensor_from_elements:from_elements
        dynamic_tensor_from_elements:generate subtensor:extract_slice subtensor_insert:insert_slice
    """,
    "vector.": "splat",
    "bufferization.": "tensor_load:to_tensor tensor_to_memref:to_memref",
    "complex.": "create_complex:create re im addcf:add subcf:sub",
    "cf.": "br cond_br switch assert",
    "func.": "func call call_indirect",
}

ROWS: list[Row] = [
    *(row for prefix in ("", "std.") for heir, names in _HEIRS.items() for row in renames(prefix, heir, names)),
    *renames("std.", "func.", "return"),
    *renames("builtin.", "func.", "func"),
    rewrite(r"std\..*", "^", advice="the 'std' dialect has been split into arith, cf, func, math, memref and others"),
    rewrite(
        r"arith\.constant", r"^(?=\s*@)", "", advice="a function's address is 'func.constant'", becomes="func.constant"
    ),
    *(
        rewrite(
            rf"memref\.{name}",
            r"^(?=[^:]*:\s*tensor<)",
            "",
            advice=f"on a tensor it is now 'tensor.{name}'",
            becomes=f"tensor.{name}",
        )
        for name in ("dim", "rank")
    ),
    rewrite(
        r"vector\.splat",
        r"^(?=[^:]*:\s*tensor<)",
        "",
        advice="for a tensor it is now 'tensor.splat'",
        becomes="tensor.splat",
    ),
    rewrite(r"memref\.atomic_rmw", r'^(\s*)"(\w+)"', r"\1\2", advice="the kind is now a keyword, without quotes"),
    rewrite(
        r"func\.func",
        rf"^(\s*)(@[\w$.]+\([^%{{}}]*\)(?:\s*->\s*(?:{TYPE}|\([^(){{}}]*\)))?(?:\s*attributes\s*{ENTRIES})?)$",
        r"\1private \2",
        advice="a function without a body must now be private",
    ),
]
