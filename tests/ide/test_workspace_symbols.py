from mlir_lens.ide.workspace_symbols import scan
from mlir_lens.workspace.symbol_index import Index

TEXT = """\
gpu.module @kernels {
  memref.global "private" constant @table : memref<4xi32> = dense<0>
  tt.func public @"my kernel"() {
    gpu.launch_func @kernels::@other
    func.call @callee() : () -> ()
  }
}
// func.func @commented()
"func.func"() <{function_type = () -> (), sym_name = "generic"}> ({
"""


def test_a_scan_finds_definitions_and_their_modules():
    assert [(each.name, each.kind, each.container, each.line) for each in scan(TEXT)] == [
        ("@kernels", "module", None, 0),
        ("@table", "global", "@kernels", 1),
        ("@my kernel", "function", "@kernels", 2),
        ("@generic", "function", None, 8),
    ]


def test_the_index_follows_the_files(tmp_path):
    def found(query, **options):
        return [(path.name, symbol.name) for path, symbol in index.search(query, [tmp_path], **options)]

    index = Index()
    for name in ("deep/a.mlir", ".hidden/b.mlir", "c.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"func.func @warp_sum() // \xff")
    assert found("WSum") == [("a.mlir", "@warp_sum")]
    assert found("sumw") == found("", without={tmp_path / "deep/a.mlir"}) == []
    (tmp_path / "deep/a.mlir").write_text("func.func @other()")
    assert found("") == [("a.mlir", "@other")]
    (tmp_path / "deep/a.mlir").unlink()
    assert found("") == []
