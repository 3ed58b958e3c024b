"""Where the bundled server's optional packages are kept. The extension's storage has a folder for each requirement.

`extras.py STORAGE EXTRA` prints, as JSON, the folder for each requirement of that extra.
"""

import re
import runpy
import sys
import sysconfig
from pathlib import Path

LIB = Path(__file__).resolve().parent / "lib"


def folders(storage: str, extra: str | None = None) -> dict[str, str]:
    """By requirement. Native code suits one kind of Python, and an update may ask for other versions."""
    home = Path(storage, "extras", f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}")
    packages = runpy.run_path(str(LIB / "mlir_lens" / "extras.py"))["PACKAGES"]
    wanted = (requirement for owner in packages if extra in (None, owner) for requirement in packages[owner])
    return {requirement: str(home / re.sub(r"[^\w.]+", "-", requirement)) for requirement in wanted}


if __name__ == "__main__":
    import json

    json.dump(folders(*sys.argv[1:3]), sys.stdout)
