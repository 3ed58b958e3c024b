"""`emit` gives what a driver can load or refuses at the line, and `check --target` warns at just those lines."""

import random
import re

import pytest

from tests.support import LLD, mlir_lens, program

INTEGERS = ("i1", "i8", "i24", "i32", "i64", "i128", "index", "vector<3xi16>", "vector<[4]xi32>")
FLOATS = ("f16", "bf16", "f32", "f64", "f80", "f128", "f8E4M3FN", "vector<2xf16>", "vector<2x2xf32>")
ON_ANY = (
    "arith.select %c, %x, %y : T",
    "gpu.subgroup_broadcast %x, first_active_lane : T",
)
EXCHANGE = "memref.generic_atomic_rmw %in[%t] : memref<?xT> { ^body(%old: T): memref.atomic_yield %y : T }"
STEPS = [
    *((EXCHANGE, type, type) for type in (*INTEGERS[:6], *FLOATS[:6])),
    *((step, type, type) for step in ON_ANY for type in INTEGERS + FLOATS),
    *((f"{name} %x, %y : T", type, type) for name in ("arith.muli", "arith.floordivsi") for type in INTEGERS),
    *((f"{name} %x, %y : T", type, type) for name in ("arith.divf", "arith.maximumf") for type in FLOATS),
    *((f"math.{name} %x : T", type, type) for name in ("sqrt", "trunc", "absf") for type in FLOATS),
    *(("math.ctlz %x : T", type, type) for type in INTEGERS),
    *(("memref.atomic_rmw addi %x, %in[%t] : (T, memref<?xT>) -> T", type, type) for type in INTEGERS[:6]),
    *(("memref.atomic_rmw addf %x, %in[%t] : (T, memref<?xT>) -> T", type, type) for type in FLOATS[:6]),
    *(("gpu.subgroup_reduce add %x : (T) -> T", type, type) for type in (*INTEGERS[:6], *FLOATS[:8])),
    *((f"arith.sitofp %x : T to {to}", type, to) for type in INTEGERS[:6] for to in FLOATS[:6]),
    *((f"arith.fptoui %x : T to {to}", type, to) for type in FLOATS[:6] for to in INTEGERS[:6]),
    *((f"arith.truncf %x {mode} : T to f16", "f32", "f16") for mode in ("downward", "to_nearest_even")),
]


def kernel(name, step, type, result):
    """All on one line."""
    return (
        f"gpu.func @{name}(%in: memref<?xT>, %out: memref<?x{result}>, %c: i1) kernel {{"
        " %t = gpu.thread_id x %u = gpu.thread_id y"
        " %x = memref.load %in[%t] : memref<?xT> %y = memref.load %in[%u] : memref<?xT>"
        f" %r = {step} memref.store %r, %out[%t] : memref<?x{result}> gpu.return }}"
    ).replace("T", type)


def module(lines, target=""):
    return "\n".join([f"gpu.module @m {target} {{", *lines, "}"])


def warned(text, chip):
    """These kernels are only ever compiled, so that some of them race is beside the point."""
    checked = mlir_lens("check", "-", "--target", chip, stdin=f"{text}\n// mlir-lens: ignore-file race")
    assert checked.status == 0, checked
    return {int(line) for line in re.findall(r":([0-9]+):[0-9]+: warning: ", checked.output + checked.errors)}


def refused(text, chip, output, to=None):
    done = mlir_lens("emit", "-", "--target", chip, "--to", to or binary_for(chip), "-o", output, stdin=text)
    assert bool(done.status) == (": error: " in done.errors)
    return {int(line) for line in re.findall(r":([0-9]+):[0-9]+: error: ", done.errors)}


def binary_for(chip):
    if chip.startswith("sm"):
        return "cubin"
    program(LLD)
    return "hsaco"


@pytest.mark.parametrize("chip", ["sm_70", "sm_90", "gfx908", "gfx1100"])
def test_check_and_emit_agree_on_ops_and_types(chip, tmp_path):
    rng = random.Random(chip)
    kernels = [kernel(f"k{at}", *step) for at, step in enumerate(rng.sample(STEPS, 60))]
    lines = warned(module(kernels), chip)
    assert 5 < len(lines) < 30
    assert not refused(module(each for at, each in enumerate(kernels, 2) if at not in lines), chip, tmp_path / "out")
    for line in rng.sample(sorted(lines), 4):
        assert refused(module([kernels[line - 2]]), chip, tmp_path / "out") == {2}


def written(op, target=""):
    arguments = "%p: !llvm.ptr, %i: i32, %x: f32, %v: vector<2xf16>"
    return module([f"llvm.func @f({arguments}) {{", op, "llvm.return }"], target)


FP8 = (
    "%r = nvvm.convert.f32x2.to.f8x2 %x, %x {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<satfinite>}"
    " : i16 (f8E4M3FN) llvm.store %r, %p : i16, !llvm.ptr"
)
MMA = (
    "%r = nvvm.mma.sync A[%v, %v, %v, %v] B[%v, %v] C[%v, %v] {layoutA = #nvvm.mma_layout<row>,"
    " layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 16>}"
    " : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>"
    " llvm.store %r, %p : !llvm.struct<(vector<2xf16>, vector<2xf16>)>, !llvm.ptr"
)
RELEASE = "nvvm.fence.proxy.release #nvvm.mem_scope<gpu>"
KEPT = " llvm.store %r, %p : i32, !llvm.ptr"


@pytest.mark.parametrize(
    ("op", "able", "unable"),
    [
        ("nvvm.fence.proxy {kind = #nvvm.proxy_kind<async>}", "sm_90", "sm_80"),
        ("nvvm.fence.proxy {kind = #nvvm.proxy_kind<alias>}", "sm_70", "sm_60"),
        ("nvvm.memory.barrier #nvvm.mem_scope<cluster>", "sm_90", "sm_89"),
        (RELEASE, "sm_90", "sm_89"),
        (FP8, "sm_89", "sm_86"),
        (MMA, "sm_80", "sm_75"),
        ("nvvm.cp.async.bulk.commit.group", "sm_90", "sm_80"),
        ('%r = llvm.inline_asm "redux.sync.add.s32 $0, $1, -1;", "=r,r" %i : (i32) -> i32' + KEPT, "sm_80", "sm_75"),
        ("%r = rocdl.update.dpp %i, %i with 323, 15, 15, false : i32" + KEPT, "gfx90a", "gfx1030"),
        ("rocdl.s.waitcnt 0", "gfx1100", "gfx1250"),
        ("%r = rocdl.cvt.scalef32.f32.fp8 %i[0], %x : f32 llvm.store %r, %p : f32, !llvm.ptr", "gfx950", "gfx942"),
    ],
)
def test_check_and_emit_agree_on_a_vendors_ops(op, able, unable, tmp_path):
    text = written(op)
    assert warned(text, able) == refused(text, able, tmp_path / "out") == set()
    assert warned(text, unable) == refused(text, unable, tmp_path / "out") == {3}


@pytest.mark.parametrize(
    ("op", "target", "version"),
    [
        ("", "", "8.0"),
        (FP8, '[#nvvm.target<chip = "sm_89">]', "8.1"),
        (FP8, '[#nvvm.target<chip = "sm_89", features = "+ptx60">]', "8.1"),
        (FP8, '[#nvvm.target<chip = "sm_90">]', "8.0"),
        (RELEASE, "", "8.3"),
        (RELEASE, '[#nvvm.target<chip = "sm_120">]', "8.7"),
        (RELEASE, '[#nvvm.target<chip = "sm_90", features = "+ptx85">]', "8.5"),
        ("", '[#nvvm.target<chip = "sm_60", features = "+ptx60">]', "6.0"),
    ],
)
def test_ptx_has_the_version_that_the_chip_and_the_ops_need(op, target, version):
    assert f".version {version}\n" in mlir_lens("emit", "-", "--to", "ptx", stdin=written(op, target)).checked()


def test_the_pass_takes_the_least_version():
    text = written(FP8, '[#nvvm.target<chip = "sm_90">]')
    assert ".version 7.8" in mlir_lens("opt", "--gpu-module-to-binary=format=isa", stdin=text).checked()


@pytest.mark.parametrize(("op", "features", "line"), [(RELEASE, "+ptx80", 3), ("", "+ptx70", 1)])
def test_a_stated_version_that_is_too_old_is_not_changed(op, features, line, tmp_path):
    text = written(op, f'[#nvvm.target<chip = "sm_90", features = "{features}">]')
    assert warned(text, "sm_90") == refused(text, "sm_90", tmp_path / "out", "ptx") == {line}


def calling(name):
    call = f"func.call @{name}() : () -> ()"
    return module(["gpu.func @k() kernel {", call, "gpu.return }", f"func.func private @{name}()"])


@pytest.mark.parametrize(("chip", "to"), [("sm_90", "ptx"), ("gfx942", "amdgcn")])
def test_only_assembly_may_call_what_is_linked_later(chip, to, tmp_path):
    text = written("llvm.call @mine() : () -> ()").replace("llvm.return }", "llvm.return }\nllvm.func @mine()")
    assert warned(text, chip) == refused(text, chip, tmp_path / "out") == {3}
    done = mlir_lens("emit", "-", "--to", to, stdin=text)
    assert "mine" in done.checked()
    assert done.errors.startswith("<stdin>:3:1: warning: this calls @mine")
    assert refused(text.replace("mine", "printNewline"), chip, tmp_path / "out", to) == {3}
    assert warned(calling("mine"), chip) >= refused(calling("mine"), chip, tmp_path / "out") != set()


@pytest.mark.parametrize(("space", "chip", "lines"), [("", "sm_90", set()), (", 3", "sm_90", {3}), ("", "gfx942", {3})])
def test_the_heap_is_nvidias_global_memory(space, chip, lines, tmp_path):
    type = f"memref<?xindex{space}>"
    uses = f"memref.store %n, %m[%n] : {type} %t = gpu.thread_id x %r = memref.load %m[%t] : {type}"
    head, end = "gpu.func @k(%n: index, %out: memref<index>) kernel {", "memref.store %r, %out[] : memref<index>"
    text = module([head, f"%m = memref.alloc(%n) : {type}", uses, end, "gpu.return }"])
    assert warned(text, chip) == refused(text, chip, tmp_path / "out", "ptx" if "sm" in chip else "amdgcn") == lines


def test_a_launch_is_tried_without_the_hosts_code():
    sizes = "(%x, %y, %z) in (%a = %n, %b = %n, %c = %n)"
    launch = f"gpu.launch blocks{sizes} threads{re.sub('%(?!n)', '%t', sizes)} {{"
    print = "vector.print %n : index"
    text = "\n".join(["func.func @f(%n: index) {", print, launch, print, "gpu.terminator }", "return }"])
    assert warned(text, "sm_90") == {4}


@pytest.mark.parametrize("chip", ["sm_99", "gfx1399"])
def test_a_chip_that_llvm_lacks_is_named_at_the_module(chip, tmp_path):
    assert warned(written(""), chip) == refused(written(""), chip, tmp_path / "out") == {1}


def test_a_wave_size_that_the_chip_lacks_is_warned_about():
    assert warned(written("", '[#rocdl.target<chip = "gfx942", features = "+wavefrontsize32">]'), "gfx942") == {1}


def with_global(space, initial, name="g"):
    type = f"memref<64xindex, {space}>"
    uses = f"%t = gpu.thread_id x memref.store %n, %g[%n] : {type} %r = memref.load %g[%t] : {type}"
    head, end = "gpu.func @k(%n: index, %out: memref<index>) kernel {", "memref.store %r, %out[] : memref<index>"
    address = f"%g = memref.get_global @{name} : {type}"
    return module([f"memref.global @{name} : {type} {initial}", head, f"{address} {uses}", end, "gpu.return }"])


@pytest.mark.parametrize(
    ("text", "on_nvidia", "on_amd"),
    [
        (with_global(3, "= dense<1>"), {2}, {2}),
        (with_global(3, "= dense<0>"), {2}, {2}),
        (with_global(3, "= uninitialized"), set(), set()),
        (with_global(5, "= uninitialized"), {2}, {2}),
        (with_global(1, ""), set(), {4}),
        (with_global(1, "= dense<1>", "a.b"), {2}, set()),
        (with_global(1, "= dense<1>", "a.b").replace("memref.global", 'memref.global "private"'), set(), set()),
        (with_global(1, "= dense<1>").replace("@k", "@my.kernel"), {3}, set()),
    ],
    ids=["filled", "zeroed", "unfilled", "private", "declared", "dotted", "hidden", "kernel"],
)
def test_check_and_emit_agree_on_symbols(text, on_nvidia, on_amd, tmp_path):
    assert warned(text, "sm_90") == refused(text, "sm_90", tmp_path / "out", "ptx") == on_nvidia
    assert warned(text, "gfx942") == refused(text, "gfx942", tmp_path / "out") == on_amd


def test_a_feature_needs_its_sign(tmp_path):
    text = written("", '[#rocdl.target<chip = "gfx1100", features = "+cumode, +wavefrontsize64">]')
    assert warned(text, "gfx1100") == refused(text, "gfx1100", tmp_path / "out") == {1}


def test_the_oldest_amd_chips_cannot_exchange_values(tmp_path):
    text = module([kernel("k", "gpu.subgroup_reduce add %x : (T) -> T", "i32", "i32")])
    assert warned(text, "gfx700") == refused(text, "gfx700", tmp_path / "out") == {2}


def test_masks_that_are_cut_from_a_packed_register_are_stored(tmp_path):
    cuts = [
        (f"vector<{shape}x{wide}>", f"vector<{shape}xi1>") for shape, wide in ((4, "i8"), (2, "i16"), ("2x3x4", "i8"))
    ]
    kernels = [kernel(f"k{at}", f"arith.trunci %x : T to {mask}", wide, mask) for at, (wide, mask) in enumerate(cuts)]
    assert not refused(module(kernels), "sm_90", tmp_path / "out")


def test_dynamic_workgroup_memory_lies_behind_the_static():
    whole, part = (f"memref<{shape}, #gpu.address_space<workgroup>>" for shape in ("?xi8", "64xindex"))
    uses = (
        f"memref.store %t, {each}[%t] : {part} gpu.barrier %{each[1:]}0 = memref.load {each}[%n] : {part}"
        for each in ("%own", "%view")
    )
    text = module(
        [
            f"gpu.func @k(%n: index, %out: memref<?xindex>) workgroup(%own: {part}) kernel {{",
            f"%t = gpu.thread_id x %all = gpu.dynamic_shared_memory : {whole}",
            f"%view = memref.view %all[%n][] : {whole} to {part}",
            *uses,
            "memref.store %own0, %out[%view0] : memref<?xindex> gpu.return }",
        ]
    )
    for to in ("nvvm", "rocdl"):
        lowered = mlir_lens("lower", "-", "--to", to, stdin=text).checked()
        assert re.search(r"global external @__dynamic_shmem__0\(\) .*alignment = 16", lowered)
    for source in (text, mlir_lens("opt", "--convert-gpu-to-nvvm", stdin=text).checked()):
        ptx = mlir_lens("emit", "-", "--to", "ptx", stdin=source).checked()
        assert ".extern .shared .align 16 .b8 __dynamic_shmem__0[]" in ptx
    assert "group_segment_fixed_size 512" in mlir_lens("emit", "-", "--to", "amdgcn", stdin=text).checked()
