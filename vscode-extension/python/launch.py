"""Starts the server that the extension carries.

The extension runs this under `python -I -S`, so only the standard library and `lib` can be imported.
"""

import runpy
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent / "lib"))
runpy.run_module("mlir_lens", run_name="__main__", alter_sys=True)
