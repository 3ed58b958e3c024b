from tests.support import mlir_lens

MESSY = "module {\r\ngpu.barrier  // é\r\n}\r\n"
TIDY = "module {\r\n  gpu.barrier  // é\r\n}\r\n"


def test_the_files_of_a_folder_are_rewritten_with_their_line_ends(tmp_path):
    messy, tidy = tmp_path / "messy.mlir", tmp_path / "tidy.mlir"
    messy.write_bytes(MESSY.encode())
    tidy.write_bytes(TIDY.encode())
    untouched = tidy.stat().st_ino
    assert mlir_lens("fmt", tmp_path) == (0, "", "")
    assert (messy.read_bytes(), tidy.stat().st_ino) == (TIDY.encode(), untouched)


def test_check_names_the_first_place_and_writes_nothing(tmp_path):
    (path := tmp_path / "messy.mlir").write_bytes(MESSY.encode())
    assert mlir_lens("fmt", "--check", path) == (1, f"{path}:2:1: error: this file is not formatted\n", "")
    assert path.read_bytes() == MESSY.encode()
    assert mlir_lens("fmt", "--check", "-", stdin=TIDY) == (0, "", "")


def test_standard_input_goes_to_standard_output():
    assert mlir_lens("fmt", "-", stdin=MESSY).checked() == TIDY
    assert mlir_lens("fmt", "-", stdin=TIDY).checked() == TIDY


def test_a_missing_file_does_not_stop_the_others(tmp_path):
    (path := tmp_path / "messy.mlir").write_bytes(MESSY.encode())
    status, _, errors = mlir_lens("fmt", tmp_path / "absent.mlir", path)
    assert (status, "absent.mlir" in errors, path.read_bytes()) == (2, True, TIDY.encode())
