from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide.outline import outline

TEXT = """\
!buffer = memref<4xf32>
#here = loc("a.py":1:1)
module {
  memref.global "private" @table : !buffer
  gpu.module @kernels {
    gpu.func @broken(%x: flaot) kernel {
      gpu.return
    }
    func.func @sound(%x: f32) {
      %y = arith.addf %x
      return
    }
  }
  tt.func public @foreign() {
    tt.call @foreign() : () -> ()
    tt.return
  }
}
"""


def test_the_outline_of_a_file_with_errors():
    def shape(entry):
        assert TEXT[slice(*entry.name_span)] in (entry.name, "module")
        return entry.name, entry.kind, *map(shape, entry.children)

    assert [shape(entry) for entry in outline(Document(TEXT, dialects.upstream()))] == [
        ("!buffer", "type"),
        (
            "builtin.module",
            "module",
            ("@table", "global"),
            ("@kernels", "module", ("@broken", "function"), ("@sound", "function")),
            ("@foreign", "function"),
        ),
    ]
