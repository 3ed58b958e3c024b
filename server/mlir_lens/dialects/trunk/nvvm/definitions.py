"""What trunk adds to the ops of the nvvm dialect, and their new formats."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.constraints import (
    ANY_TYPE,
    BOOLEAN,
    any_of,
    integer,
    integer_attribute,
    pointer_in,
    some_cases,
    vector_of,
)
from mlir_lens.dialects.trunk.editing import Edits, Ops, summarize
from mlir_lens.releases import TRUNK

dialect = Dialect("nvvm", since=TRUNK)


@dialect.defines("nvvm")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.bracket_enums("nvvm")
    for part in (_arithmetic, _conversions, _barriers, _copies, _sparsity, _matrices, _tensor_memory):
        part(edit)
    edit.ops("shfl.sync").write("(return_value_and_is_valid $return_value_and_is_valid^)?")
    edit.ops("redux.sync").write(_clauses("abs nan"))
    predicate = "(, predicate = $predicate^)?"
    edit.ops("inline_ptx").attribute("memoryClobber", BOOLEAN, default=False).replace(
        predicate, f"(memory_clobber = $memoryClobber^)? {predicate}"
    )


def _clauses(names: str, *more: str) -> str:
    """`name = value` for each name, then the other clauses, in any order."""
    return f"oilist({' | '.join([*(f'{name} = ${name}' for name in names.split()), *more])})"


def _arithmetic(edit: Edits) -> None:
    edit.new("mulf", like="addf")
    edit.ops("addf subf mulf").write(_clauses("rnd sat ftz"))
    edit.ops("cos ex2 log2 rsqrt sin sqrt.approx").write(_clauses("ftz"))
    edit.ops("divf").write(_clauses("rnd ftz approx full"))
    edit.ops("fma").write(", rnd = $rnd " + _clauses("sat ftz relu oob"))
    edit.ops("sqrt").write(", rnd = $rnd " + _clauses("ftz"))
    edit.ops("dot.accumulate.2way").write(", b_hi = $b_hi")
    vectors = (1, "is_f32", "32-bit float"), (2, "is_f16", "16-bit float"), (2, "is_bf16", "bfloat16 type")
    powers = any_of(edit.constraint_of("ex2", "src"), *(vector_of(*each) for each in vectors))
    edit.ops("ex2").constrain("src", powers).constrain("res", powers)


def _conversions(edit: Edits) -> None:
    def conversions(names: str) -> Ops:
        return edit.ops(" ".join(f"convert.{name}" for name in names.split()))

    rounding = some_cases(edit.constraint_of("convert.float.to.tf32", "rnd"), "rn", "rz")
    narrow = conversions(
        "f32x2.to.f4x2 f32x2.to.f6x2 bf16x2.to.f4x2 bf16x2.to.f6x2 f16x2.to.f4x2 f16x2.to.f6x2 f16x2.to.f8x2"
    )
    narrow.attribute("rnd", rounding, "rn").attribute("pzo", BOOLEAN, default=False).write(_clauses("rnd relu pzo"))
    conversions("f32x2.to.f8x2 bf16x2.to.f8x2").attribute("pzo", BOOLEAN, default=False).write(
        _clauses("rnd sat relu pzo")
    )
    halves = conversions("f32x2.to.f16x2 f32x2.to.bf16x2").attribute("pzo", BOOLEAN, default=False)
    halves.replace("(, $random_bits^)?", _clauses("random_bits rnd sat relu pzo"))
    conversions("float.to.tf32").write(_clauses("rnd sat relu"))
    conversions("f32x4.to.f4x4 f32x4.to.f6x4 f32x4.to.f8x4 f4x2.to.f16x2 f6x2.to.f16x2 f8x2.to.f16x2").write(
        _clauses("relu")
    )
    scale = "(, $scaleFactor^)?"
    conversions("f4x2.to.bf16x2 f6x2.to.bf16x2 f8x2.to.bf16x2 s2f6x2.to.bf16x2").replace(
        scale, "oilist(scale_factor = $scaleFactor | sat = $sat | relu = $relu)"
    )
    conversions("bf16x2.to.s2f6x2 f32x2.to.s2f6x2").replace(scale, "oilist(scale_factor = $scaleFactor | relu = $relu)")


def _barriers(edit: Edits) -> None:
    edit.ops("barrier barrier.arrive").format(
        "oilist(id = $barrierId | number_of_threads = $numberOfThreads | aligned = $aligned) attr-dict"
    )
    edit.ops("barrier.reduction").write(_clauses("aligned"))
    edit.ops("cluster.arrive cluster.arrive.relaxed cluster.wait").write("(aligned $aligned^)?")
    edit.ops("memory.barrier fence.proxy.acquire fence.proxy.release").replace("$scope", "enum($scope)")
    edit.ops("fence.proxy").write("$kind (, space = $space^)?")
    edit.ops("fence.sync_restrict fence.proxy.sync_restrict").write("$order")
    proxies = "oilist(from_proxy = $fromProxy | to_proxy = $toProxy)"
    edit.ops("fence.proxy.sync_restrict").write(proxies)
    edit.ops("fence.proxy.acquire fence.proxy.release").replace(
        "(from_proxy = $fromProxy^)? (to_proxy = $toProxy^)?", proxies
    )
    edit.leaving_out("relaxed").write("oilist(scope = enum($scope) | relaxed = $relaxed)")
    edit.ops("mbarrier.complete_tx mbarrier.expect_tx").write("oilist(scope = enum($scope))")
    layout = integer_attribute(32, 0, 1)
    layout["summary"] = "32-bit signless integer attribute whose minimum value is 0 whose maximum value is 1"
    edit.ops("mbarrier.init").attribute("layout", layout, 0).replace("$count", "$count (layout = $layout^)?")
    check = edit.new("mbarrier.check_layout").operand("addr", edit.constraint_of("mbarrier.init", "addr"))
    check.attribute("layout", layout, 0).result("res", integer(1))
    check.format("$addr (layout = $layout^)? attr-dict : type(operands) -> type($res)")


def _copies(edit: Edits) -> None:
    edit.add_cases("TMAStoreMode", im2col_w=3)
    edit.ops("cp.async.bulk.wait_group").write("(read $read^)?")
    edit.ops("cp.async.mbarrier.arrive").write(_clauses("noinc"))
    edit.ops("st.bulk").constrain("size", any_of(integer(32), integer(64))).replace(
        "type($addr)", "type($addr), type($size)"
    )

    offsets, mask = "im2col [ $im2colOffsets ]", "multicast_mask = $multicastMask"
    hint, predicate, mode = "l2_cache_hint = $l2CacheHint", "predicate = $predicate", "mode = enum($mode)"
    optional_offsets = "(im2col [ $im2colOffsets^ ])?"
    edit.ops("cp.async.bulk.tensor.prefetch").replace(
        f"{optional_offsets} ({hint}^)?", _clauses("", offsets, hint, mode)
    )
    edit.ops("cp.async.bulk.tensor.shared.cluster.global").replace(
        f"{optional_offsets} ({mask}^)? ({hint}^)? ({predicate}^)?",
        _clauses("", offsets, mask, hint, predicate, mode, "cta_only = $isCTAOnly", "group = enum($group)"),
    )
    store, reduction = "cp.async.bulk.tensor.global.shared.cta", "cp.async.bulk.tensor.reduce"
    edit.new(f"{store}.override", like=store).without("predicate")
    edit.new(f"{reduction}.override", like=reduction)
    edit.ops(store).replace(f"({hint}^)? (, {predicate}^)?", _clauses("", hint, predicate, mode))
    overriding = edit.ops(f"{store}.override {reduction}.override").operand(
        "overrideAddr", pointer_in(1), before="coordinates"
    )
    overriding.operand("tensorSize", integer(16), "variadic", before="l2CacheHint")
    overriding.operand("lowerStride", integer(32), "variadic", before="l2CacheHint")
    overriding.operand("upperStride", integer(16), "optional", before="l2CacheHint")
    overriding.format(
        "$tmaDescriptor, $srcMem, $overrideAddr, box [ $coordinates ] (tensor_size [ $tensorSize^ ])?"
        f" (lower_stride [ $lowerStride^ ])? (upper_stride [ $upperStride^ ])? ({hint}^)? attr-dict"
        " : type($tmaDescriptor), type($srcMem), type($overrideAddr)"
    )
    edit.leaving_out("redKind").write(", reduction = enum($redKind)")
    edit.ops(f"{reduction} {store}.override {reduction}.override").write(_clauses("", mode))

    prefetch = edit.new("prefetch.valid_addr").operand("addr", any_of(pointer_in(0), pointer_in(1)))
    prefetch.attribute("cacheLevel", edit.constraint_of("prefetch", "cacheLevel"), required=True)
    prefetch.format("level = enum($cacheLevel), $addr attr-dict : type(operands)")

    to_global = (
        edit.new("store.async.global")
        .operand("addr", pointer_in(1))
        .operand("value", any_of(*map(integer, (8, 16, 32, 64))))
    )
    to_global.attribute("scope", edit.constraint_of("memory.barrier", "scope"), required=True)
    to_global.attribute("multimem", BOOLEAN, default=False).attribute("mmio", BOOLEAN, default=False)
    to_global.format(
        f"$addr, $value scope = enum($scope) {_clauses('multimem mmio')} attr-dict : type($addr), type($value)"
    )
    to_shared = (
        edit.new("store.async.shared")
        .operand("addr", pointer_in(7))
        .operand("value", any_of(*map(integer, (32, 64, 128))))
    )
    to_shared.operand("mbarrier", pointer_in(7))
    to_shared.format("$addr, $value, mbarrier = $mbarrier attr-dict : type($addr), type($value), type($mbarrier)")


def _sparsity(edit: Edits) -> None:
    compress = edit.new("sparse.compress").operand("spDesc", integer(32)).operand("data", ANY_TYPE)
    compress.result("metadata", ANY_TYPE).result("compressed_data", ANY_TYPE)
    expand = (
        edit.new("sparse.decompress")
        .operand("metadata", ANY_TYPE)
        .operand("compressed_data", ANY_TYPE)
        .result("data", ANY_TYPE)
    )
    both = edit.ops("sparse.compress sparse.decompress").attribute(
        "idxSize", integer_attribute(32, 2, 4), required=True
    )
    both.format("operands idx_size = $idxSize attr-dict : type(operands) -> type(results)")
    expand.attribute("numTgt", integer_attribute(32, 2, 4, 8, 16), required=True).write("num_tgt = $numTgt")


def _matrices(edit: Edits) -> None:
    edit.ops("ldmatrix").write(", num = $num,")
    edit.ops("ldmatrix stmatrix").write("layout = $layout, shape = $shape, element_type = $eltType")
    edit.ops("movmatrix").write(", shape = $shape, element_type = $eltType (, layout = $layout^)?")
    edit.ops("wmma.load").write(",")
    edit.ops("wmma.load wmma.store wmma.mma").write("m = $m, n = $n, k = $k,")
    edit.ops("wmma.load wmma.store").write("layout = $layout, element_type = $eltype")
    edit.ops("wmma.load").write(", fragment = enum($frag)")
    edit.ops("wmma.mma").write(
        "layout_a = $layoutA, layout_b = $layoutB, element_type_a = $eltypeA, element_type_b = $eltypeB"
    )


def _tensor_memory(edit: Edits) -> None:
    def ops(names: str) -> Ops:
        return edit.ops(" ".join(f"tcgen05.{name}" for name in names.split()))

    edit.add_cases("Tcgen05MMAKind", ti16=7)
    kinds = some_cases(edit.constraint_of("tcgen05.mma", "kind"), "f16", "tf32", "f8f6f4", "i8", "ti16")
    ops("mma mma.sp mma.ws mma.ws.sp").constrain("kind", kinds)
    ops("commit").constrain("multicastMask", any_of(integer(16), integer(32)))
    ops("alloc dealloc shift").write("(, group = $group^)?")
    ops("alloc dealloc").attribute("isExclusive", BOOLEAN, default=False).write("(exclusive = $isExclusive^)?")
    ops("relinquish_alloc_permit").write("(group = $group^)?")
    ops("commit").attribute("smem_a_read", BOOLEAN, default=False).write(_clauses("group smem_a_read"))
    ops("cp").write(
        ", shape = enum($shape) " + _clauses("group", "multicast = enum($multicast)", "source_format = $srcFormat")
    )
    ops("ld st ld.red").write("shape = enum($shape)")
    ops("ld.red").write("oilist(abs $abs | nan $nan)")

    collector = edit.constraint_of("tcgen05.mma", "collectorOp")
    ops("mma mma.sp mma.block_scale mma.sp.block_scale").attribute("collectorOpB", collector, "discard")
    scale, mask = "scale = $scaleInputD", "mask = $disableOutputLane"
    metadata = edit.constraint_of("tcgen05.mma.sp", "sparseMetadata")
    plain = edit.new("tcgen05.mma.decompress_b", like="tcgen05.mma").replace(
        f"({scale}^)? ({mask}^)?", f", $decompressBMetadata (, {mask}^)?"
    )
    plain.without("scaleInputD", "aShift", "AttrSizedOperandSegments").operand(
        "decompressBMetadata", metadata, before="disableOutputLane"
    )
    scaled = edit.new("tcgen05.mma.block_scale.decompress_b", like="tcgen05.mma.block_scale")
    scaled.operand("decompressBMetadata", metadata).write(", $decompressBMetadata")
    decompressing = ops("mma.decompress_b mma.block_scale.decompress_b").without("kind", "collectorOp")
    decompressing.attribute("collectorOpA", collector, "discard").write("cta_group = $ctaGroup")
    block_scale, collector_b = "block_scale = enum($blockScale)", "collector_b = enum($collectorOpB)"
    plain.write(_clauses("", "collector_a = enum($collectorOpA)", collector_b))
    scaled.write(_clauses("", block_scale, "collector_a = enum($collectorOpA)", collector_b))

    collectors = "collector_a = enum($collectorOp)", collector_b
    ops("mma mma.sp mma.block_scale mma.sp.block_scale").write(", kind = enum($kind), cta_group = $ctaGroup")
    ops("mma mma.sp").replace(f"({scale}^)? ({mask}^)?", _clauses("", scale, mask)).write(
        _clauses("", *collectors, "a_shift $aShift")
    )
    ops("mma.block_scale mma.sp.block_scale").write(_clauses("", block_scale, *collectors))
    buffers = _clauses("", "collector_b_buffer = enum($collectorBBuffer)", "collector_b = enum($collectorOp)")
    ops("mma.ws mma.ws.sp").write(f"kind = enum($kind) {buffers}")


summarize(
    dialect,
    {
        "mulf": "Multiplies two floats, with a chosen rounding, saturation and handling of denormals.",
        "mbarrier.check_layout": "Tells whether an mbarrier was initialized with the given layout.",
        "cp.async.bulk.tensor.global.shared.cta.override": "Starts a TMA store with a given address or shape.",
        "cp.async.bulk.tensor.reduce.override": "Starts a TMA reduction with a given address or shape.",
        "prefetch.valid_addr": "Prefetches the cache line of an address that must be valid.",
        "store.async.global": "Starts a store to global memory, without waiting for it.",
        "store.async.shared": "Starts a store to a cluster's shared memory, and tells an mbarrier when it is done.",
        "sparse.compress": "Packs a dense vector into its kept elements and their indices.",
        "sparse.decompress": "Expands kept elements and their indices into a dense vector.",
        "tcgen05.mma.decompress_b": "Multiplies matrices into tensor memory, expanding a compressed B on the way.",
        "tcgen05.mma.block_scale.decompress_b": "Multiplies block-scaled matrices, expanding a compressed B.",
    },
)
