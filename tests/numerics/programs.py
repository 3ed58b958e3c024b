"""Kernels that move each type through each kind of memory, control flow and group op."""

TYPES = (
    *("i1", "i4", "i8", "i64", "i128", "index", "f16", "f64", "f8E4M3FN", "complex<f32>"),
    *(f"vector<{shape}>" for shape in ("1xf32", "2xi1", "3xi8", "3xf32", "8xf32", "2x2xf32")),
)
"""Without `bf16`, whose extension is newer than many a spirv-val."""
_ATOMICS = {"i": ("addi", "maxs", "minu", "ori", "xori", "assign", "muli"), "f": ("addf", "assign", "maximumf")}
_REDUCTIONS = {"i": ("add", "mul", "minui", "maxsi", "xor"), "f": ("add", "mul", "minnumf", "maximumf")}
_COPY = "%v = memref.load %a[%t] : M\nmemref.store %v, %b[%t] : M"
_USE = "\n%v = memref.load %m[%t] : M\nmemref.store %v, %m[%t] : M"
_CHOICES = (
    "%m = arith.select %p, %a, %b : M",
    "%m = scf.if %p -> M { scf.yield %a : M } else { scf.yield %b : M }",
    "%m = scf.for %i = %t to %t step %t iter_args(%own = %a) -> M { scf.yield %b : M }",
)
_CONDITION = "%p = arith.cmpi eq, %t, %n : index\n"


def _spelled(type, *texts, memref="memref<4xT>"):
    return tuple(text.replace("M", memref).replace("T", type) for text in texts)


def _on_values(type):
    kind = "f" if "f" in type else "i"
    yield "memref.store %x, %a[%t] : M"
    yield _CONDITION + "%r = arith.select %p, %x, %y : T"
    yield _CONDITION + "%r = scf.if %p -> T { scf.yield %x : T } else { scf.yield %y : T }"
    yield "%r = scf.for %i = %t to %n step %n iter_args(%own = %x) -> T { scf.yield %y : T }"
    yield "%r = ub.poison : T"
    yield 'gpu.printf "%d", %x : T'
    for mode in ("xor", "up", "down", "idx"):
        yield f"%w = arith.constant 32 : i32\n%o = arith.constant 1 : i32\n%r, %ok = gpu.shuffle {mode} %x, %o, %w : T"
    yield "%r, %ok = gpu.rotate %x, 1, 16 : T"
    yield "%r = gpu.subgroup_broadcast %x, first_active_lane : T"
    yield "%o = arith.constant 1 : i32\n%r = gpu.subgroup_broadcast %x, specific_lane %o : T"
    yield "%p = arith.constant true\n%r = gpu.ballot %p : T"
    for reduction in _REDUCTIONS[kind]:
        for form in ("", "uniform", "cluster(size = 4)"):
            yield f"%r = gpu.subgroup_reduce {reduction} %x {form} : (T) -> T"
        for form in ("", "uniform"):
            yield f"%r = gpu.all_reduce {reduction} %x {form} {{}} : (T) -> T"
    for atomic in _ATOMICS[kind]:
        yield f"%r = memref.atomic_rmw {atomic} %x, %a[%t] : (T, M) -> T"
    for mode in ("to_nearest_even", "toward_zero", "upward"):
        yield f"%r = arith.truncf %x {mode} : T to f16\n%s = arith.addf %r, %r : f16"
    yield "%v = vector.load %a[%t] : M, vector<3xT>\nvector.store %v, %a[%t] : M, vector<3xT>"
    yield "%v = vector.transfer_read %a[%t], %x : M, vector<2xT>\nvector.transfer_write %v, %a[%n] : vector<2xT>, M"
    yield "%v = vector.broadcast %x : T to vector<4xT>\n%e = vector.extract %v[%t] : T from vector<4xT>"
    yield "%v = vector.broadcast %x : T to vector<4xT>\n%e = vector.insert %y, %v[%t] : T into vector<4xT>"
    yield "%v = vector.broadcast %x : T to vector<2xT>\n%e = vector.shuffle %v, %v [3, -1] : vector<2xT>, vector<2xT>"
    yield "%v = vector.broadcast %x : T to vector<2xT>\n%e = vector.interleave %v, %v : vector<2xT> -> vector<4xT>"
    yield "%v = vector.broadcast %x : T to vector<2xT>\n%e = vector.fma %v, %v, %v : vector<2xT>"
    for other in ("4xi8", "2xi16", "1xi32", "2xf16", "1xi64", "2xf32", "4xf32"):
        yield f"%v = vector.broadcast %x : T to vector<2xT>\n%e = vector.bitcast %v : vector<2xT> to vector<{other}>"


def on_type(type):
    """The parameters, the body and the other members of the module. Not all of them are valid for every type."""
    for body in _on_values(type):
        yield _spelled(type, "%x: T, %y: T, %n: index" + ", %a: M" * ("%a" in body), body, "")
    yield _spelled(type, "%x: T", "%r = func.call @f(%x) : (T) -> T", "func.func @f(%x: T) -> T { return %x : T }")
    for memref in ("memref<4xT>", "memref<?xT>"):
        yield _spelled(type, "%a: M, %b: M", _COPY, "", memref=memref)
    for space in (3, 5, 6):
        yield _spelled(type, "", "%m = memref.alloca() : M" + _USE, "", memref=f"memref<4xT, {space}>")


def on_space(space):
    for type in ("f32", "vector<4xf32>"):
        for size in "4?":
            memref = f"memref<{size}xT, {space}>"
            yield _spelled(type, "%a: M", "%v = memref.load %a[%t] : M", "", memref=memref)
            yield _spelled(type, "%a: M, %b: M", _COPY, "", memref=memref)
        memref = f"memref<4xT, {space}>"
        for parameters, start in ((", %a: M, %b: M", ""), ("", "%a = memref.alloca() : M\n%b = memref.alloca() : M\n")):
            for choice in _CHOICES:
                yield _spelled(type, "%n: index" + parameters, start + _CONDITION + choice + _USE, "", memref=memref)
            helper = "func.func @f(%m: M, %t: index) {\n%v = memref.load %m[%t] : M\nreturn }"
            call = "func.call @f(%a, %t) : (M, index) -> ()"
            yield _spelled(type, "%n: index" + parameters, start + call, helper, memref=memref)
            helper, call = "func.func @f(%m: M) -> M { return %m : M }", "%m = func.call @f(%a) : (M) -> M"
            yield _spelled(type, "%n: index" + parameters, start + call + _USE, helper, memref=memref)


_CALL, _READS_SIZE = "func.call @f() : () -> ()", "func.func @f() {\n%n = gpu.block_dim x\nreturn }\n"
_LOOP = "scf.for %i = %t to %t step %t {"
_BODIES = {
    "": [
        *(f"%r = gpu.{name} x" for name in ("block_id", "block_dim", "grid_dim", "global_id", "cluster_id")),
        *(f"%r = gpu.{name} : index" for name in ("subgroup_id", "num_subgroups", "subgroup_size")),
        "%r = gpu.lane_id\ngpu.barrier",
        "%r = arith.constant dense<[1, 2, 3]> : tensor<3xi32>",
        "scf.index_switch %t\ndefault { scf.yield }",
        _LOOP + "\nscf.index_switch %i\ncase 1 { gpu.barrier\nscf.yield }\ndefault { scf.yield }\n}",
        "cf.br ^b\n^a:\ncf.br ^b\n^b:",
        "cf.br ^a\n^a:\ngpu.barrier\ncf.br ^a\n^b:",
    ],
    "%x: tensor<3xi32>": [""],
    "%a: memref<f32>": ["%v = memref.load %a[] : memref<f32>"],
    "%a: memref<4xf16>, %x: f32": [
        "%r = memref.extract_aligned_pointer_as_index %a : memref<4xf16> -> index",
        "%r = memref.memory_space_cast %a : memref<4xf16> to memref<4xf16, 1>",
        "%v = memref.load %a[%t] {nontemporal = true, alignment = 16} : memref<4xf16>",
        "%r = arith.truncf %x toward_zero : f32 to f16\nmemref.store %r, %a[%t] : memref<4xf16>",
    ],
    "%p: i1, %x: i32, %y: i32": [
        "scf.while : () -> () {\nscf.if %p { }\nscf.condition(%p)\n} do {\n" + _LOOP + " }\nscf.yield\n}",
        "cf.cond_br %p, ^a, ^b\n^a:\ncf.br ^b\n^b:",
        "cf.cond_br %p, ^a(%x : i32), ^a(%y : i32)\n^a(%z: i32):",
        "%r = arith.addi %x, %x overflow<nsw, nuw> : i32\n%s = arith.shli %x, %x overflow<nuw> : i32",
        "%r = gpu.all_reduce %x uniform {\n^bb(%a: i32, %b: i32):\ngpu.yield %a : i32\n} : (i32) -> i32",
    ],
}
OTHERS = [
    *((parameters, body, "") for parameters, bodies in _BODIES.items() for body in bodies),
    ("", _CALL, f"func.func @f() {{\n{_CALL}\nreturn }}"),
    ("", _CALL, "func.func private @f()"),
    ("", "", "func.func private @f()"),
    ("", _CALL, _READS_SIZE + "gpu.func @g() kernel { gpu.return }"),
    ("", _CALL, _READS_SIZE + f"gpu.func @g() kernel {{\n{_CALL}\ngpu.return }}"),
    ("", "", "gpu.func @g() kernel {\n%n = gpu.block_dim y\ngpu.return }"),
    ("", "%m = memref.get_global @g : memref<4xf32, 3>", 'memref.global "private" @g : memref<4xf32, 3>'),
]
