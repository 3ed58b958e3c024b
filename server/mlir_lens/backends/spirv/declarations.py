"""Types and constants, each declared once, on first use."""

from collections.abc import Hashable, Sequence

from mlir_lens import ir
from mlir_lens.backends.spirv.binary import Binary, Id, Section, case_number, number_words
from mlir_lens.backends.spirv.decorations import decorate, decoration_words
from mlir_lens.dialects.spirv import types
from mlir_lens.ir import Attribute, Type
from mlir_lens.passes.patterns import Refusal

_BUFFER_CLASSES = ("PhysicalStorageBuffer", "PushConstant", "StorageBuffer", "Uniform")
_IMAGE_ENUMS = ("Dim", "ImageDepthInfo", "ImageArrayedInfo", "ImageSamplingInfo", "ImageSamplerUseInfo", "ImageFormat")
_NAMED_FLOATS = (ir.F16, ir.F32, ir.F64)


class Declarations:
    def __init__(self, binary: Binary, *, has_signed_types: bool) -> None:
        self._binary, self._has_signed_types = binary, has_signed_types
        self._declared: dict[Hashable, Id] = {}
        """By content, since MLIR tells apart types that SPIR-V forbids to declare twice: `i32` and `ui32`."""
        self._types: dict[Type, Id] = {}
        self._structs: dict[str | Type, Id] = {}
        self._open_structs: dict[str, dict[int, Id]] = {}
        """The identified structs being declared, each with the pointers to it so far, by storage class."""
        self._blocks: set[Id] = set()

    # Types

    def type(self, type: Type) -> Id:
        """`none` is void."""
        if (known := self._types.get(type)) is None:
            known = self._types[type] = self._new_type(type)
            if isinstance(type, types.PointerType) and type.storage_class in _BUFFER_CLASSES:
                self._mark_as_block(type.pointee)
        return known

    def inner_pointer(self, type: types.PointerType) -> Id:
        """For a pointer into a buffer. A struct that it points to is not a block, as a whole buffer is."""
        return self._types.get(type) or self._pointer(type)

    def graph_type(self, type: ir.FunctionType) -> Id:
        return self._type("TypeGraphARM", len(type.inputs), *map(self.type, (*type.inputs, *type.results)))

    def _type(self, opcode: str, *operands: int, stride: int = 0) -> Id:
        key = (opcode, operands, stride)
        if (known := self._declared.get(key)) is None:
            known = self._declared[key] = self._binary.new_id()
            self._binary.add(Section.GLOBALS, opcode, known, *operands)
            if stride:
                decorate(self._binary, known, "ArrayStride", ir.IntegerAttr(stride))
        return known

    def _new_type(self, type: Type) -> Id:
        match type:
            case ir.NoneType():
                return self._type("TypeVoid")
            case ir.IntegerType(1):
                return self._type("TypeBool")
            case ir.IntegerType(width, sign) if types.is_scalar(type):
                return self._type("TypeInt", width, sign == "s" and self._has_signed_types)
            case ir.FloatType() if type in _NAMED_FLOATS:
                return self._type("TypeFloat", type.width)
            case ir.BF16:
                return self._type("TypeFloat", 16, case_number("FPEncoding", "BFloat16KHR"))
            case ir.VectorType() if types.is_vector(type):
                return self._type("TypeVector", self.type(type.element), type.element_count)
            case ir.FunctionType(inputs, results):
                return self._type("TypeFunction", *map(self.type, (*(results or [ir.NONE]), *inputs)))
            case types.PointerType():
                return self._pointer(type)
            case types.StructType():
                return self._struct(type)
            case types.ArrayType():
                return self._type("TypeArray", self.type(type.element), self.integer(type.length), stride=type.stride)
            case types.RuntimeArrayType():
                return self._type("TypeRuntimeArray", self.type(type.element), stride=type.stride)
            case types.MatrixType():
                return self._type("TypeMatrix", self.type(type.column), type.columns)
            case types.ImageType():
                cases = map(case_number, _IMAGE_ENUMS, type.parameters[1:])
                return self._type("TypeImage", self.type(type.element), *cases)
            case types.SampledImageType():
                return self._type("TypeSampledImage", self.type(type.image))
            case types.CooperativeMatrixType():
                scope, use = case_number("Scope", type.scope), case_number("CooperativeMatrixUseKHR", type.use)
                constants = map(self.integer, (scope, *type.shape, use))
                return self._type("TypeCooperativeMatrixKHR", self.type(type.element), *constants)
            case types.ArmTensorType():
                return self._tensor(type)
        raise Refusal(f"SPIR-V has no type for {type!r}")

    def _tensor(self, type: types.ArmTensorType) -> Id:
        operands = [self.type(type.element)]
        if type.has_rank:
            operands.append(self.integer(type.rank))
        if type.has_static_shape:
            operands.append(self._elements(types.array(type.rank, ir.I32), type.shape))
        return self._type("TypeTensorARM", *operands)

    def _pointer(self, type: types.PointerType) -> Id:
        pointee, storage = type.pointee, case_number("StorageClass", type.storage_class)
        pending = self._open_structs.get(pointee.identifier) if isinstance(pointee, types.StructType) else None
        if pending is None:
            return self._type("TypePointer", storage, self.type(pointee))
        if storage not in pending:
            pending[storage] = self._binary.new_id()
            self._binary.add(Section.GLOBALS, "TypeForwardPointer", pending[storage], storage)
        return pending[storage]

    def _struct(self, type: types.StructType) -> Id:
        name = type.identifier
        if name in self._open_structs:
            raise Refusal(f"the struct '{name}' is inside itself other than by a direct pointer")
        if known := self._structs.get(name or type):
            return known
        struct = self._structs[name or type] = self._binary.new_id()
        if name:
            self._binary.name(struct, name)
            self._open_structs[name] = {}
        self._decorate_struct(struct, type)
        self._binary.add(Section.GLOBALS, "TypeStruct", struct, *map(self.type, type.member_types))
        for storage, pointer in self._open_structs.pop(name, {}).items():
            self._declared["TypePointer", (storage, struct), 0] = pointer
            self._binary.add(Section.GLOBALS, "TypePointer", pointer, storage, struct)
        return struct

    def _decorate_struct(self, struct: Id, type: types.StructType) -> None:
        for name, value in type.decorations:
            decorate(self._binary, struct, name, value)
            if name in ("Block", "BufferBlock"):
                self._blocks.add(struct)
        for at, member in enumerate(type.members):
            offset = [] if member.offset is None else [types.Decoration("Offset", ir.IntegerAttr(member.offset))]
            for decoration in (*offset, *member.decorations):
                self._binary.add(Section.DECORATIONS, "MemberDecorate", struct, at, *decoration_words(*decoration))

    def _mark_as_block(self, type: Type) -> None:
        """A buffer's struct must have this decoration, which MLIR lets the text leave out."""
        if (
            isinstance(type, types.StructType)
            and (struct := self._structs[type.identifier or type]) not in self._blocks
        ):
            self._blocks.add(struct)
            decorate(self._binary, struct, "Block")

    # Constants

    def integer(self, value: int) -> Id:
        return self._scalar(ir.I32, value)

    def undefined(self, type: Type) -> Id:
        return self._constant("Undef", type)

    def constant(self, type: Type, value: Attribute) -> Id:
        match value:
            case ir.IntegerAttr(number) | ir.FloatAttr(number):
                return self._scalar(type, number)
            case ir.DenseElementsAttr():
                return self._elements(type, value.stored)
            case ir.ArrayAttr(items) if isinstance(type, types.ArrayType):
                return self._constant("ConstantComposite", type, *(self.constant(type.element, item) for item in items))
        raise Refusal(f"{value} is not a scalar, a dense literal or a list of them")

    def replicated(self, type: Type, part_type: Type, part: Attribute) -> Id:
        """The part may lie several levels down, and an instruction spans one."""
        if type is part_type:
            return self.constant(type, part)
        inner = self.replicated(types.part_type(type, 0), part_type, part)
        return self._constant("ConstantCompositeReplicateEXT", type, inner)

    def _constant(self, opcode: str, type: Type, *operands: int) -> Id:
        key = (opcode, type_id := self.type(type), operands)
        if (known := self._declared.get(key)) is None:
            known = self._declared[key] = self._binary.new_id()
            self._binary.add(Section.GLOBALS, opcode, type_id, known, *operands)
        return known

    def _scalar(self, type: Type, number: int) -> Id:
        self.type(type)
        opcode, words = scalar_form(type, number)
        return self._constant(opcode, type, *words)

    def _elements(self, type: Type, numbers: Sequence[int]) -> Id:
        """`numbers` are all the scalars in a value of this type, or one that they all equal."""
        self.type(type)
        if types.is_scalar(type):
            return self._scalar(type, numbers[0])
        if isinstance(type, types.ArmTensorType) and not any(numbers):
            return self._constant("ConstantNull", type)
        count, part = _parts_of(type)
        if len(numbers) == 1:
            return self._constant("ConstantComposite", type, *[self._elements(part, numbers)] * count)
        size = len(numbers) // count
        parts = (self._elements(part, numbers[at : at + size]) for at in range(0, len(numbers), size))
        return self._constant("ConstantComposite", type, *parts)


def scalar_form(type: Type, number: int) -> tuple[str, list[int]]:
    """The opcode and the literal of a scalar constant."""
    if isinstance(type, ir.IntegerType) and type.width == 1:
        return "ConstantTrue" if number else "ConstantFalse", []
    return "Constant", number_words(number, type)


def _parts_of(type: Type) -> tuple[int, Type]:
    """How many constituents a constant lists, and their type."""
    match type:
        case types.CooperativeMatrixType():
            return 1, type.element
        case types.ArrayType():
            return type.length, type.element
        case ir.ShapedType():
            return type.shape[0], type.with_shape(type.shape[1:]) if type.rank > 1 else type.element
    raise Refusal(f"a dense literal cannot be of type {type!r}")
