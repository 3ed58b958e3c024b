"""The child process that runs LLVM, which aborts on bad input. It reads a request and writes a reply, as JSON."""

import base64
import importlib
import json
import sys
from pathlib import Path
from typing import Any, Literal, TypedDict

Product = Literal["assembly", "object", "bitcode"]


class Request(TypedDict):
    text: str
    files: list[str]
    support: str
    triple: str
    processor: str
    features: str
    level: int
    product: Product


class Reply(TypedDict):
    content: str
    """In base 64."""
    undefined: list[str]
    """The functions that the optimized code calls and nothing defines."""


def _definitions(module: Any) -> list[Any]:
    values = (*module.functions, *module.global_variables)
    return [value for value in values if not value.is_declaration and not value.name.startswith("llvm.")]


def _link(llvm: Any, module: Any, library: Any) -> None:
    """The linker takes from the library only what is used, once that is `linkonce`."""
    library.triple, library.data_layout = module.triple, module.data_layout
    for value in _definitions(library):
        if value.linkage not in (llvm.Linkage.private, llvm.Linkage.internal):
            value.linkage = "linkonce_odr"
    module.link_in(library)


def _built(llvm: Any, request: Request) -> Any:
    module = llvm.parse_assembly(request["text"])
    module.verify()
    own = {value.name for value in _definitions(module)}
    for file in request["files"]:
        if not Path(file).is_file():  # a file that is merely open could name a device that never ends
            raise OSError(f"there is no file {file} to link")
        _link(llvm, module, llvm.parse_bitcode(Path(file).read_bytes()))
    _link(llvm, module, llvm.parse_assembly(request["support"]))
    for value in _definitions(module):
        if value.name not in own:
            value.visibility, value.linkage = "default", "internal"
    return module


def _fulfil(request: Request) -> Reply:
    llvm: Any = importlib.import_module("llvmlite.binding")
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(request["triple"]).create_target_machine(
        request["processor"], request["features"], request["level"], codemodel="default"
    )
    machine.set_asm_verbosity(True)
    module = _built(llvm, request)
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(request["level"]))
    builder.getModulePassManager().run(module, builder)
    undefined = [each.name for each in module.functions if each.is_declaration and not each.name.startswith("llvm.")]
    if request["product"] == "assembly":
        content = machine.emit_assembly(module).encode()
    else:
        content = machine.emit_object(module) if request["product"] == "object" else module.as_bitcode()
    return Reply(content=base64.b64encode(content).decode(), undefined=undefined)


if __name__ == "__main__":
    try:
        json.dump(_fulfil(json.load(sys.stdin)), sys.stdout)
    except (RuntimeError, OSError, ImportError) as error:
        sys.exit(str(error))
