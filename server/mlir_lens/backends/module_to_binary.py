"""gpu-module-to-binary"""

from dataclasses import dataclass, replace

from mlir_lens import ir
from mlir_lens.analysis.targets import TARGET_ATTRIBUTES
from mlir_lens.ir import Attribute, DialectAttr, Operation
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.origins import source_in_force
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import defines_pass
from mlir_lens.syntax.context import context_of
from mlir_lens.text.words import split_words

_FORMATS = {
    **dict.fromkeys(("offloading", "llvm"), "offload"),
    **dict.fromkeys(("assembly", "isa"), "assembly"),
    **dict.fromkeys(("binary", "bin", "fatbinary", "fatbin"), "bin"),
}
"""A driver loads a cubin wherever it loads a fat binary, which only the whole CUDA toolkit can make."""


@dataclass(frozen=True)
class Options:
    toolkit: str = ""
    l: tuple[str, ...] = ()  # noqa: E741
    opts: str = ""
    format: str = "fatbin"
    section: str = ""


@defines_pass("gpu-module-to-binary", options=Options)
def module_to_binary(root: Operation, options: Options) -> None:
    """Replace each lowered gpu.module by a gpu.binary, with an object for each of its targets."""
    if options.format not in _FORMATS:
        raise PassError(root, "Invalid format specified.")
    build = Builder(context_of(root))
    for module in list(root.children()):
        if module.name != "gpu.module":
            continue
        if (targets := module.optional_attr("targets", ir.ArrayAttr)) is None:
            raise PassError(module, "the module has no target attributes")
        objects = ir.ArrayAttr(tuple(_object(module, target, options) for target in targets))
        handler = module.attributes.get("offloadingHandler") or build.context.make("#gpu.select_object", ())
        build.source = module
        build.move_before(module)
        build.op("gpu.binary", sym_name=module.symbol_name, offloadingHandler=handler, objects=objects)
        module.erase()


def _object(module: Operation, target: Attribute, options: Options) -> Attribute:
    format = _FORMATS[options.format]
    if ir.is_dialect_attr(target, "spirv.target_env"):
        content, format = _spirv_binary(module), "fatbin" if options.format.startswith("fat") else format
    elif isinstance(target, DialectAttr) and target.name in TARGET_ATTRIBUTES:
        content = _compiled(module, target, options)
    else:
        raise PassError(module, f"mlir-lens cannot compile for {target}")
    properties = ir.DictionaryAttr.of({"section": ir.StringAttr(options.section)}) if options.section else None
    text = ir.StringAttr(content.decode("utf-8", "surrogateescape"))
    made: Attribute = context_of(module).make("#gpu.object", (target, format, text, properties))
    return made


def _spirv_binary(module: Operation) -> bytes:
    from mlir_lens.backends.spirv import serialize  # every pipeline imports this module, and few need a backend

    inner = [op for op in module.regions[0].entry.ops if op.name == "spirv.module"]
    if len(inner) != 1:
        raise PassError(module, f"a gpu.module with a SPIR-V target must hold one spirv.module, not {len(inner)}")
    return serialize(inner[0])


def _compiled(module: Operation, target: DialectAttr, options: Options) -> bytes:
    from mlir_lens.backends import compilation, machines, results, units
    from mlir_lens.backends.llvm_ir import SourceFile

    formats = {"offload": compilation.Format.BITCODE, "assembly": compilation.Format.ASSEMBLY}
    format = formats.get(_FORMATS[options.format], compilation.Format.BINARY)

    def compiled(source: SourceFile | None) -> bytes:
        machine = machines.machine_of(target)
        machine = replace(
            machine,
            libraries=(*options.l, *machine.libraries),
            assembler_options=(*machine.assembler_options, *split_words(options.opts)),
        )
        unit = units.exported(module, machine, source, has_line_table=source is not None)
        return compilation.compile_now(compilation.Job(unit, format, toolkit=options.toolkit)).content

    def culprit(source: SourceFile) -> Operation:
        """Only a line table tells, and the binary must not have one. So it is compiled once more."""
        try:
            compiled(source)
        except results.BackendError as error:
            places = ((op, source.position_of(op)) for op in module.walk())
            return next((op for op, place in places if place and place[0] == error.line), module)
        return module

    try:
        return compiled(None)
    except (results.MissingExtra, ValueError) as error:  # the latter for an unknown chip, or an open quote
        raise PassError(module, str(error)) from error
    except results.BackendError as error:
        source = source_in_force()
        raise PassError(culprit(SourceFile(*source)) if source else module, str(error)) from error
