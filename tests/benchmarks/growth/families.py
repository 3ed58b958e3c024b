"""Programs of the ops that particular passes are about, in each of the shapes."""

from typing import NamedTuple

_TENSOR, _BUFFER, _VECTOR = "tensor<8x8xf32>", "memref<8x8xf32>", "vector<4xf32>"
_IDENTITY = "affine_map<(i, j) -> (i, j)>"
_ONE_TO_ONE = f'{{indexing_maps = [{_IDENTITY}, {_IDENTITY}], iterator_types = ["parallel", "parallel"]}}'
_LOOP = "%outNEW = scf.for %iNEW = %zero to %n step %one iter_args(%inNEW = OLD) -> TYPE {"


class Family(NamedTuple):
    """In its texts, NEW stands for a number, OLD for a value of the type, and TYPE for that type."""

    type: str
    step: str
    """It defines `%vNEW`."""
    passes: str
    loop: str = _LOOP
    """It defines `%outNEW`, and `%inNEW` inside."""
    loop_end: str = "scf.yield OLD : TYPE\n}"
    declarations: str = ""

    def _filled(self, text: str, number: int, value: str) -> str:
        return text.replace("NEW", str(number)).replace("OLD", value).replace("TYPE", self.type)

    def _function(self, name: str, body: list[str], result: str) -> list[str]:
        header = f"func.func @{name}(%x: {self.type}, %data: {_BUFFER}, %n: index, %flag: i1) -> {self.type} {{"
        constants = ["%zero = arith.constant 0 : index", "%one = arith.constant 1 : index"]
        return [header, *constants, "%pad = arith.constant 0.0 : f32", *body, f"return {result} : {self.type}", "}"]

    def _ops(self, size: int, name: str = "f0") -> list[str]:
        steps = [self._filled(self.step, at, f"%v{at - 1}" if at else "%x") for at in range(size)]
        return self._function(name, steps, f"%v{size - 1}")

    def _depth(self, size: int) -> list[str]:
        starts = [self._filled(self.loop, at, f"%in{at - 1}" if at else "%x") for at in range(size)]
        ends = [self._filled(self.loop_end, at, f"%out{at + 1}" if at < size - 1 else "%v0") for at in range(size)]
        return self._function("f0", [*starts, self._filled(self.step, 0, f"%in{size - 1}"), *ends[::-1]], "%out0")

    def _regions(self, size: int) -> list[str]:
        body = []
        for at in range(size):
            body.append(self._filled(self.loop, at, f"%out{at - 1}" if at else "%x"))
            body += [self._filled(self.step, at, f"%in{at}"), self._filled(self.loop_end, at, f"%v{at}")]
        return self._function("f0", body, f"%out{size - 1}")

    def _uses(self, size: int) -> list[str]:
        kept = f"{self.step}\nfunc.call @keep(%vNEW) : (TYPE) -> ()"
        body = [self._filled(kept, at, "%x") for at in range(size)]
        return [f"func.func private @keep({self.type})", *self._function("f0", body, "%x")]

    def _functions(self, size: int) -> list[str]:
        return [line for at in range(size) for line in self._ops(1, f"f{at}")]

    def program(self, shape: str, size: int) -> str:
        if shape == "modules":
            return "".join(f"module @m{at} {{\n{self.program('ops', 1)}}}\n" for at in range(size))
        grow = {"ops": self._ops, "depth": self._depth, "regions": self._regions, "uses": self._uses}
        return "\n".join([self.declarations, *grow.get(shape, self._functions)(size), ""])


_STRAIGHT = """func.func private @step(%x: f32, %flag: i1) -> f32 {
%y = math.sqrt %x : f32
return %y : f32
}"""
_BRANCHING = """func.func private @step(%x: f32, %flag: i1) -> f32 {
cf.cond_br %flag, ^root, ^same
^root:
%y = math.sqrt %x : f32
return %y : f32
^same:
return %x : f32
}"""
_CALL = "%vNEW = func.call @step(OLD, %flag) : (f32, i1) -> f32"
_ELEMENTWISE = f"""linalg.generic {_ONE_TO_ONE} ins(OLD : TYPE) outs(%emptyNEW : TYPE) {{
^body(%aNEW: f32, %bNEW: f32):
%rootNEW = math.sqrt %aNEW : f32
linalg.yield %rootNEW : f32
}}"""
_OF_LOOPS = "canonicalize cse loop-invariant-code-motion"

FAMILIES = {
    "pure ops": Family("f32", "%cNEW = math.exp %pad : f32\n%vNEW = arith.addf OLD, %cNEW : f32", _OF_LOOPS),
    "expanded ops": Family("i32", "%vNEW = arith.ceildivsi OLD, %x : i32", "arith-expand convert-arith-to-llvm"),
    "calls": Family("f32", _CALL, "inline symbol-dce convert-func-to-llvm", declarations=_STRAIGHT),
    "calls of blocks": Family("f32", _CALL, "inline", declarations=_BRANCHING),
    "slots": Family(
        "f32",
        """%slotNEW = memref.alloca() : memref<f32>
        memref.store OLD, %slotNEW[] : memref<f32>
        %vNEW = memref.load %slotNEW[] : memref<f32>""",
        "mem2reg canonicalize cse",
    ),
    "tensors": Family(
        _TENSOR,
        """%sliceNEW = tensor.extract_slice OLD[0, 0] [4, 4] [1, 1] : TYPE to tensor<4x4xf32>
        %sumNEW = arith.addf %sliceNEW, %sliceNEW : tensor<4x4xf32>
        %vNEW = tensor.insert_slice %sumNEW into OLD[4, 4] [4, 4] [1, 1] : tensor<4x4xf32> into TYPE""",
        "canonicalize cse convert-elementwise-to-linalg",
    ),
    "tensor elements": Family(
        _TENSOR,
        """%eNEW = tensor.extract OLD[%n, %zero] : TYPE
        %vNEW = tensor.insert %eNEW into OLD[%one, %n] : TYPE""",
        "canonicalize one-shot-bufferize",
    ),
    "linalg on tensors": Family(
        _TENSOR,
        f"%emptyNEW = tensor.empty() : TYPE\n%vNEW = {_ELEMENTWISE} -> TYPE",
        "canonicalize cse one-shot-bufferize linalg-fuse-elementwise-ops linalg-fold-unit-extent-dims",
    ),
    "linalg on buffers": Family(
        _BUFFER,
        "%vNEW = memref.alloc() : TYPE\nlinalg.matmul ins(OLD, %data : TYPE, TYPE) outs(%vNEW : TYPE)",
        "canonicalize linalg-generalize-named-ops convert-linalg-to-loops convert-linalg-to-parallel-loops"
        " convert-linalg-to-affine-loops",
    ),
    "views": Family(
        "f32",
        f"""%viewNEW = memref.subview %data[%n, 0] [1, 8] [1, 1] : {_BUFFER} to memref<8xf32, strided<[1], offset: ?>>
        memref.store OLD, %viewNEW[%one] : memref<8xf32, strided<[1], offset: ?>>
        %vNEW = memref.load %viewNEW[%zero] : memref<8xf32, strided<[1], offset: ?>>""",
        "canonicalize expand-strided-metadata fold-memref-alias-ops",
    ),
    "affine loops": Family(
        "f32",
        f"""affine.for %jNEW = 0 to 8 {{
        affine.store OLD, %data[%jNEW, 0] : {_BUFFER}
        }}
        %vNEW = affine.load %data[0, 0] : {_BUFFER}""",
        f"{_OF_LOOPS} lower-affine affine-parallelize affine-loop-tile affine-loop-unroll convert-affine-for-to-gpu",
        loop="%outNEW = affine.for %iNEW = 0 to %n iter_args(%inNEW = OLD) -> TYPE {",
        loop_end="affine.yield OLD : TYPE\n}",
    ),
    "parallel loops": Family(
        "f32",
        f"""scf.parallel (%jNEW) = (%zero) to (%n) step (%one) {{
        memref.store OLD, %data[%jNEW, %zero] : {_BUFFER}
        }} {{mapping = [#gpu.loop_dim_map<processor = block_x, map = (i) -> (i), bound = (i) -> (i)>]}}
        scf.forall (%kNEW) in (8) {{
        memref.store OLD, %data[%kNEW, %one] : {_BUFFER}
        }}
        %vNEW = memref.load %data[%zero, %zero] : {_BUFFER}""",
        "canonicalize scf-forall-to-parallel scf-parallel-loop-tiling gpu-map-parallel-loops"
        " convert-parallel-loops-to-gpu convert-scf-to-cf",
    ),
    "launches": Family(
        "f32",
        f"""gpu.launch blocks(%bxNEW, %byNEW, %bzNEW) in (%gxNEW = %n, %gyNEW = %one, %gzNEW = %one)
        threads(%txNEW, %tyNEW, %tzNEW) in (%sxNEW = %n, %syNEW = %one, %szNEW = %one) {{
        memref.store OLD, %data[%bxNEW, %txNEW] : {_BUFFER}
        gpu.barrier
        gpu.terminator
        }}
        %vNEW = memref.load %data[%zero, %zero] : {_BUFFER}""",
        "gpu-kernel-outlining gpu-launch-sink-index-computations gpu-decompose-memrefs gpu-eliminate-barriers",
    ),
    "vectors": Family(
        _VECTOR,
        f"""vector.transfer_write OLD, %data[%n, %zero] : TYPE, {_BUFFER}
        %readNEW = vector.transfer_read %data[%zero, %n], %pad : {_BUFFER}, vector<2x4xf32>
        %rowNEW = vector.extract %readNEW[1] : TYPE from vector<2x4xf32>
        %vNEW = vector.fma %rowNEW, OLD, OLD : TYPE""",
        "canonicalize convert-vector-to-scf convert-vector-to-llvm convert-vector-to-gpu",
    ),
}
