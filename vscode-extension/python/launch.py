"""Starts the server that the extension carries: `launch.py STORAGE serve`.

The extension runs this under `python -I -S`, so only the standard library, `lib` and the extras that the extension has
installed can be imported.
"""

import runpy
import sys
from pathlib import Path

extras = runpy.run_path(str(Path(__file__).with_name("extras.py")))
installed = [folder for folder in extras["folders"](sys.argv.pop(1)).values() if Path(folder).is_dir()]
sys.path += [str(extras["LIB"]), *installed]
runpy.run_module("mlir_lens", run_name="__main__", alter_sys=True)
