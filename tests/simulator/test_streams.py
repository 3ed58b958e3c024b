"""What the host must wait for, and which of its memory a kernel may touch, before and after lowering."""

import pytest

from mlir_lens.cli import main
from tests.simulator.programs import fault, simulate

BUFFER = "memref<8xi32>"
STORE = f"memref.store %x, %out[%t] : {BUFFER}"
ON_HOST, SHARED = f"%m = memref.alloc() : {BUFFER}", f"%m = gpu.alloc host_shared () : {BUFFER}"
REGISTER = f"%any = memref.cast %m : {BUFFER} to memref<*xi32>\ngpu.host_register %any : memref<*xi32>"
UNREGISTER = "gpu.host_unregister %any : memref<*xi32>"
READ, WRITE = f"%early = memref.load %m[%c1] : {BUFFER}", f"memref.store %seven, %m[%c1] : {BUFFER}"


def launch(after=None, token="%done"):
    start = "gpu.launch_func" if after is None else f"{token} = gpu.launch_func async [{after}]"
    return f"{start} @kernels::@number blocks in (%c1, %c1, %c1) threads in (%c8, %c1, %c1) args(%m : {BUFFER})"


def download(after):
    return f"%copied = gpu.memcpy async [{after}] %host, %m : {BUFFER}, {BUFFER}"


def program(*lines, result="%m"):
    body = "\n".join(lines)
    return f"""module attributes {{gpu.container_module}} {{
  memref.global @table : {BUFFER} = dense<0>
  gpu.module @kernels {{
    gpu.func @number(%out: {BUFFER}) kernel {{
      %t = gpu.thread_id x
      %x = arith.index_cast %t : index to i32
      {STORE}
      gpu.return
    }}
  }}
  func.func @main() -> i32 {{
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %seven = arith.constant 7 : i32
    %host = memref.alloc() : {BUFFER}
    %first = gpu.wait async
    %second = gpu.wait async
    {body}
    %result = memref.load {result}[%c1] : {BUFFER}
    return %result : i32
  }}
}}"""


ALLOCATE = f"%m, %made = gpu.alloc async [%first] () : {BUFFER}"
RIGHT = [
    program(SHARED, launch()),
    program(ON_HOST, REGISTER, launch("%first"), "gpu.wait [%done]", UNREGISTER),
    program(ALLOCATE, launch("%made"), download("%done"), "gpu.wait [%copied]", result="%host"),
    program(ALLOCATE, launch("%made"), download("%made"), "gpu.wait [%first]", result="%host"),
    program(
        *(ALLOCATE, launch("%made"), "%joined = gpu.wait async [%done, %second]"),
        *(download("%joined"), "gpu.wait [%copied]"),
        result="%host",
    ),
]
WRONG = [
    (program(SHARED, launch("%first"), READ), "may still be writing: no wait covers it", READ, launch("%first")),
    (program(SHARED, launch("%first"), "gpu.wait [%second]", WRITE), "no wait covers it", WRITE, launch("%first")),
    (program(ALLOCATE, launch("%made"), download("%second")), "no token orders", download("%second"), launch("%made")),
    (program(SHARED, download("%first"), WRITE), "may still be reading", WRITE, download("%first")),
    (program(SHARED, download("%first"), launch("%second")), "may still be reading", STORE, download("%first")),
    (
        program(ON_HOST, REGISTER, launch("%first"), free := f"memref.dealloc %m : {BUFFER}"),
        *("which asynchronous work may still be writing", free, launch("%first")),
    ),
    (program(ON_HOST, REGISTER, launch("%first"), UNREGISTER), "unregisters %", UNREGISTER, launch("%first")),
    (program(ON_HOST, launch()), "host memory that is not registered", STORE, ON_HOST),
    (program(stack := f"%m = memref.alloca() : {BUFFER}", launch()), "not registered", STORE, stack),
    (program(ON_HOST, REGISTER, UNREGISTER, launch()), "not registered", STORE, UNREGISTER),
    (
        program(f"%m = memref.get_global @table : {BUFFER}", launch()),
        *("not registered", STORE, f"memref.global @table : {BUFFER} = dense<0>"),
    ),
    (
        program(ALLOCATE, free := f"%freed = gpu.dealloc async [%made] %m : {BUFFER}", launch("%freed")),
        *("use after free: writes %", STORE, free),
    ),
]


@pytest.fixture
def lowered(tmp_path, capsys):
    def lower(text):
        (path := tmp_path / "host.mlir").write_text(text)
        passes = "gpu.module(convert-gpu-to-nvvm),gpu-to-llvm,reconcile-unrealized-casts"
        assert main(["opt", str(path), f"--pass-pipeline=builtin.module({passes})"]) == 0
        return capsys.readouterr().out

    return lower


@pytest.mark.parametrize("text", RIGHT, ids=range(len(RIGHT)))
def test_work_that_is_waited_for(text, lowered):
    assert simulate(text)["result"] == simulate(lowered(text))["result"] == 1


@pytest.mark.parametrize(("text", "message", "line", "note"), WRONG, ids=range(len(WRONG)))
def test_work_that_is_not(text, message, line, note, lowered):
    found, *lines = fault(text)
    assert message in found
    assert lines == [line, note]
    found, *lines = fault(lowered(text))
    assert (message in found, len(lines)) == (True, 2)


def test_streams_may_work_on_separate_parts_of_a_buffer():
    def fill(name, offset, stream):
        type = f"memref<4xi32, strided<[1], offset: {offset}>>"
        view = f"%{name} = memref.subview %m[{offset}] [4] [1] : {BUFFER} to {type}"
        return f"{view}\n%{name}_set = gpu.memset async [{stream}] %{name}, %seven : {type}, i32"

    assert (
        simulate(program(SHARED, fill("a", 0, "%first"), fill("b", 4, "%second"), "gpu.wait [%a_set]"))["result"] == 7
    )
    assert "byte 12 of %m" in fault(program(SHARED, fill("a", 0, "%first"), fill("b", 3, "%second")))[0]


def test_a_launch_without_a_token_follows_uploads_but_not_other_launches():
    upload = f"%sent = gpu.memcpy async [%first] %m, %host : {BUFFER}, {BUFFER}"
    assert simulate(program(SHARED, upload, launch()))["result"] == 1
    assert "no wait covers it" in fault(program(SHARED, launch("%first"), launch()))[0]


def test_the_runner_for_vulkan_passes_any_buffer():
    abi = "kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {"
    assert simulate(program(ON_HOST, launch()).replace("kernel {", abi))["result"] == 1
