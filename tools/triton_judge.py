"""Answers questions about Triton with the `triton` wheel, which needs no GPU. `tools/triton_wheel.py` starts it.

It runs in the wheel's Python, and reads a JSON list `[QUESTION, ARGUMENTS...]` from each line. Each answer comes from a
child process, since Triton aborts on some input.
"""

import json
import os
import re
import sys
import tempfile
from typing import Any

from triton._C.libtriton import amd, gluon_ir, ir, nvidia, passes  # type: ignore[import-not-found]


class Judge:
    def __init__(self) -> None:
        self._context = ir.context()
        for dialects in (ir, nvidia, amd):
            dialects.load_dialects(self._context)
        self._builder = gluon_ir.GluonOpBuilder(self._context)
        self.bases("tensor<2xi8, #ttg.linear<{register = [[1]], lane = [], warp = [], block = []}>>", [2])  # imports

    def _module(self, text: str) -> Any:
        with tempfile.NamedTemporaryFile("w", suffix=".ttgir") as file:
            file.write(text)
            file.flush()
            return ir.parse_mlir_module(file.name, self._context)

    def verify(self, text: str) -> None:
        self._module(text)

    def generic(self, text: str) -> str:
        """MLIR prints an invalid module in generic form, and an attribute of no dialect makes it invalid."""
        module = self._module(text)
        module.set_attr("zzz", self._builder.get_unit_attr())
        return re.sub(r"(, )?\bzzz\b", "", module.str_nodebug())

    def bases(self, type: str, shape: list[int]) -> dict[str, Any]:
        # Triton compares a layout with its module only where an op uses it.
        module = self._module(f"module {{ tt.func @f() {{ tt.return\n^unused(%x: {type}): tt.return }} }}")
        ops: list[Any] = []
        module.walk(ops.append)
        block = [op for op in ops if op.get_name() == "tt.return"][-1].get_block()
        value = block.arg(0)
        if "amd_rotating_shared" in type:  # Gluon has no name for it, but a view of it gets a linear layout
            self._builder.set_insertion_point_to_start(block)
            value = self._builder.create_memdesc_reshape(value, shape)
        is_tensor = type.startswith("tensor")
        read = self._builder.get_gluon_layout_from_tensor if is_tensor else self._builder.get_gluon_layout_from_memdesc
        found = self._builder.to_linear_layout(read(value)._to_ir(self._builder), shape)  # noqa: SLF001
        if not is_tensor:
            return {"offset": found.offset_bases, "block": found.block_bases}
        return {
            "register": found.reg_bases,
            "lane": found.lane_bases,
            "warp": found.warp_bases,
            "block": found.block_bases,
        }

    def lowered(self, text: str, chip: str) -> str:
        module, pipeline = self._module(text), ir.pass_manager(self._context)
        if chip.startswith("gfx"):
            amd.passes.ttgpuir.add_allocate_shared_memory(pipeline, chip)
            passes.ttgpuir.add_allocate_global_scratch_memory(pipeline)
            amd.passes.ttgpuir.add_to_llvmir(pipeline, chip, True)
        else:
            nvidia.passes.ttgpuir.add_allocate_shared_memory_nv(pipeline, int(chip), 87)
            passes.ttgpuir.add_allocate_global_scratch_memory(pipeline)
            nvidia.passes.ttgpuir.add_to_llvmir(pipeline, int(chip), 87)
        pipeline.run(module, "lower")
        return str(module.str_nodebug())


def _in_a_child(judge: Judge, question: str, *arguments: object) -> dict[str, object]:
    with tempfile.TemporaryFile("w+") as answer, tempfile.TemporaryFile("w+", errors="replace") as errors:
        if (child := os.fork()) == 0:
            os.dup2(errors.fileno(), 2)
            try:
                json.dump(getattr(judge, question)(*arguments), answer)
                answer.flush()
                os._exit(0)
            except Exception as error:
                os.write(2, str(error).encode())
                os._exit(1)
        _, status = os.waitpid(child, 0)
        answer.seek(0)
        errors.seek(0)
        if status == 0:
            return {"answer": json.load(answer)}
        return {"error": re.sub(r"/tmp/\w+\.ttgir", "", errors.read(2000)), "crashed": os.WIFSIGNALED(status)}


def main() -> None:
    os.environ["LLVM_DISABLE_SYMBOLIZATION"] = "1"
    judge = Judge()
    for line in sys.stdin:
        print(json.dumps(_in_a_child(judge, *json.loads(line))), flush=True)
    os._exit(0)  # the wheel may crash as Python ends


if __name__ == "__main__":
    main()
