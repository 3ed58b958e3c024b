// The ops of the examples in docs/plugin-ops.md.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def My_Dialect : Dialect {
  let name = "my";
  let cppNamespace = "::my";
  let useDefaultTypePrinterParser = 1;
}

def My_PatternType : TypeDef<My_Dialect, "Pattern"> {
  let mnemonic = "pattern";
  let parameters = (ins ArrayRefParameter<"bool">:$keeps);
  let hasCustomAssemblyFormat = 1;
}

def My_StackType : TypeDef<My_Dialect, "Stack"> {
  let mnemonic = "stack";
}

class My_Op<string mnemonic, dag inputs, dag outputs, string format, list<Trait> traits = []>
    : Op<My_Dialect, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = format;
}

def My_MaskOp : My_Op<"mask", (ins TypeAttrOf<My_PatternType>:$pattern), (outs AnyType:$mask),
    "custom<Pattern>($pattern) attr-dict `:` type($mask)">;
def My_FirstOp : My_Op<"first", (ins AnyVectorOfNonZeroRank:$vector), (outs AnyType:$first),
    "$vector attr-dict `:` type($vector)", [DeclareOpInterfaceMethods<InferTypeOpInterface>]>;
def My_StepOp : My_Op<"step", (ins I32Attr:$count, UnitAttr:$fast, DenseI64ArrayAttr:$strides), (outs),
    "custom<Steps>($count, $fast, $strides) attr-dict">;

def My_RepeatOp : Op<My_Dialect, "repeat"> {
  let arguments = (ins Index:$end, Variadic<AnyType>:$initial);
  let results = (outs Variadic<AnyType>:$final);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}
def My_WhenOp : My_Op<"when", (ins I1:$condition), (outs), "$condition $body attr-dict"> {
  let regions = (region SizedRegion<1>:$body);
}
def My_YieldOp : My_Op<"yield", (ins Variadic<AnyType>:$values), (outs), "attr-dict ($values^ `:` type($values))?",
    [Terminator]>;

def My_ThreadOp : My_Op<"thread", (ins), (outs Index:$id), "attr-dict", [Pure]>;
def My_WaitOp : My_Op<"wait", (ins), (outs), "attr-dict">;
def My_SumOp : My_Op<"sum", (ins F32:$value), (outs F32:$sum), "$value attr-dict">;
def My_SwizzleOp : My_Op<"swizzle", (ins Index:$row, Index:$column), (outs Index:$place),
    "$row `,` $column attr-dict", [Pure]>;
def My_GetOp : My_Op<"get", (ins AnyMemRef:$buffer, Variadic<Index>:$indices), (outs AnyType:$value),
    "$buffer `[` $indices `]` attr-dict `:` type($buffer) `->` type($value)">;
class My_WriteOp<string mnemonic> : My_Op<mnemonic,
    (ins AnyType:$value, AnyMemRef:$buffer, Variadic<Index>:$indices), (outs),
    "$value `,` $buffer `[` $indices `]` attr-dict `:` type($value) `,` type($buffer)">;
def My_PutOp : My_WriteOp<"put">;
def My_TallyOp : My_WriteOp<"tally">;
def My_RaiseOp : My_WriteOp<"raise">;
def My_TailOp : My_Op<"tail", (ins AnyMemRef:$source, Index:$start), (outs AnyMemRef:$tail),
    "$source `from` $start attr-dict `:` type($source) `->` type($tail)", [Pure]>;

def My_BlendOp : My_Op<"blend", (ins AnyType:$lhs, AnyType:$rhs), (outs AnyType:$mean),
    "$lhs `,` $rhs attr-dict `:` type($mean)", [Pure, SameOperandsAndResultType]>;
def My_StackOp : My_Op<"stack", (ins Variadic<F32>:$values), (outs My_StackType:$stack), "$values attr-dict">;
def My_PopOp : My_Op<"pop", (ins My_StackType:$stack), (outs F32:$value), "$stack attr-dict">;
