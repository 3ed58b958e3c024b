"""A tiny wheel that leads to the llvmlite installed here, so that pip has something to install with no network."""

import zipfile
from importlib import metadata, util


def write_llvmlite_wheel(folder):
    real, version = util.find_spec("llvmlite"), metadata.version("llvmlite")
    package = f"__path__ = {list(real.submodule_search_locations)!r}\nexec(open({real.origin!r}).read())\n"
    described = {
        "METADATA": f"Metadata-Version: 2.1\nName: llvmlite\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    with zipfile.ZipFile(folder / f"llvmlite-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("llvmlite/__init__.py", package)
        for name, text in described.items():
            wheel.writestr(f"llvmlite-{version}.dist-info/{name}", text)
