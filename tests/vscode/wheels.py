"""A tiny wheel that leads to a package installed here, so that pip has something to install with no network."""

import zipfile
from importlib import metadata, util


def write_wheel(folder, name):
    real, version = util.find_spec(name), metadata.version(name)
    folders = list(real.submodule_search_locations)
    package = f"__path__, __file__ = {folders!r}, {real.origin!r}\nexec(open(__file__).read())\n"
    described = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}/__init__.py", package)
        for file, text in described.items():
            wheel.writestr(f"{name}-{version}.dist-info/{file}", text)
