"""Image ops, and the optional operands that their `["Lod"]` flags announce."""

from collections.abc import Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, Printer, plain
from mlir_lens.dialects.spirv.attributes import flags
from mlir_lens.dialects.spirv.parsing import quoted_enum
from mlir_lens.dialects.spirv.types import ImageType, SampledImageType, component_count
from mlir_lens.ir import Operation, Type

dialect = Dialect("spirv")

_MIPMAPPED = ("Dim1D", "Dim2D", "Dim3D", "Cube")
_SIZE_COMPONENTS = {"Dim1D": 1, "Buffer": 1, "Dim2D": 2, "Cube": 2, "Rect": 2, "Dim3D": 3}


@dialect.parses_directive("spirv.ImageOperands")
def parse_image_operands(p: OpParser) -> tuple[Any, ...]:
    if not p.accept("["):
        return (None,)
    operands = quoted_enum(p, "image_operands")
    p.expect("]")
    return (operands,)


@dialect.prints_directive("spirv.ImageOperands")
def print_image_operands(p: Printer, op: Operation, operands: ir.DialectAttr | None) -> None:
    if operands:
        p.write(f'["{operands.parameters[0]}"]')


@dialect.verifies(
    "spirv.ImageDrefGather",
    "spirv.ImageFetch",
    "spirv.ImageRead",
    "spirv.ImageSampleExplicitLod",
    "spirv.ImageSampleImplicitLod",
    "spirv.ImageSampleProjDrefImplicitLod",
    "spirv.ImageWrite",
    since=21,
)
def arguments_are_those_announced(op: Operation) -> Faults:
    announced, remaining = flags(op, "image_operands"), [value.type for value in op.operand_group("operand_arguments")]
    if remaining and "image_operands" not in op.attributes:
        yield plain("the Image Operands should encode what operands follow, as per Image Operands")
    if {"Lod", "Grad"} <= announced:
        yield plain("it is invalid to set both the Lod and Grad bits")
    for flag, check, count in (("Bias", _bias, 1), ("Lod", _level_of_detail, 1), ("Grad", _gradients, 2)):
        if flag in announced:
            yield from check(op, remaining[:count])
            del remaining[:count]
    if remaining:
        yield plain("too many image operand arguments have been provided")


def _sampled(op: Operation) -> ImageType:
    image = op.operands[0].type
    return image if isinstance(image, ImageType) else op.operands[0].typed(SampledImageType).image


def _has_levels(op: Operation, flag: str) -> Faults:
    if _sampled(op).dim not in _MIPMAPPED:
        yield plain(f"{flag} must only be used with an image type that has a dim operand of 1D, 2D, 3D, or Cube")


def _bias(op: Operation, arguments: Sequence[Type]) -> Faults:
    if not op.has_trait("ImplicitLodOpInterface"):
        yield plain("Bias is only valid with implicit-lod instructions")
    if not arguments:
        yield plain("Bias operand requires 1 argument")
    if not isinstance(arguments[0], ir.FloatType):
        yield plain("Bias must be a floating-point type scalar")
    yield from _has_levels(op, "Bias")


def _level_of_detail(op: Operation, arguments: Sequence[Type]) -> Faults:
    is_fetch = op.has_trait("FetchOpInterface")  # before MLIR 23, not even spirv.ImageFetch is one
    if not is_fetch and not op.has_trait("ExplicitLodOpInterface"):
        yield plain("Lod is only valid with explicit-lod and fetch instructions")
    if not arguments:
        yield plain("Lod operand requires 1 argument")
    if is_fetch and not isinstance(arguments[0], ir.IntegerType):
        yield plain("for fetch operations, Lod must be an integer type scalar")
    if not is_fetch and not isinstance(arguments[0], ir.FloatType):
        yield plain("for sampling operations, Lod must be a floating-point type scalar")
    yield from _has_levels(op, "Lod")
    if _sampled(op).is_multisampled:
        yield plain("Lod must only be used with an image type that has a MS operand of 0")


def _gradients(op: Operation, arguments: Sequence[Type]) -> Faults:
    if not op.has_trait("ExplicitLodOpInterface"):
        yield plain("Grad is only valid with explicit-lod instructions")
    if len(arguments) < 2:
        yield plain("Grad operand requires 2 arguments (scalars or vectors)")
    if not any(all(isinstance(each, kind) for each in arguments) for kind in (ir.VectorType, ir.FloatType)):
        yield plain("Grad arguments must be a scalar or vector of floating-point type")
    coordinate = op.operand("coordinate").type
    wanted = coordinate.element_count - _sampled(op).is_arrayed if isinstance(coordinate, ir.VectorType) else 1
    if any(component_count(each) != wanted for each in arguments):
        yield plain(
            "number of components of each Grad argument must equal the number of components in coordinate,"
            " minus the array layer component, if present"
        )
    if not all(isinstance(ir.element_of(each), ir.FloatType) for each in arguments):
        yield plain("Grad arguments must be a vector of floating-point type")


@dialect.verifies("spirv.ImageQuerySize")
def gives_a_size_for_each_dimension(op: Operation) -> Faults:
    image = op.operands[0].typed(ImageType)
    if image.dim not in _SIZE_COMPONENTS:
        yield plain("the Dim operand of the image type must be 1D, 2D, 3D, Buffer, Cube, or Rect")
    if image.dim in _MIPMAPPED and image.needs_sampler and not image.is_multisampled:
        yield plain("if Dim is 1D, 2D, 3D, or Cube, it must also have either an MS of 1 or a Sampled of 0 or 2")
    wanted, found = _SIZE_COMPONENTS[image.dim] + image.is_arrayed, component_count(op.result.type)
    if wanted != found:
        yield plain(f"expected the result to have {wanted} component(s), but found {found} component(s)")
