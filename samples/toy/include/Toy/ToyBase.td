#ifndef TOY_BASE
#define TOY_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let summary = "Queues of numbers";
  let cppNamespace = "::toy";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

def Toy_QueueType : TypeDef<Toy_Dialect, "Queue"> {
  let mnemonic = "queue";
  let summary = "queue of a fixed capacity";
  let description = [{
    Elements leave it in the order in which they came.
  }];
  let parameters = (ins "::mlir::Type":$element, "unsigned":$capacity);
  let assemblyFormat = "`<` $element `,` $capacity `>`";
}

def Toy_PatternType : TypeDef<Toy_Dialect, "Pattern"> {
  let mnemonic = "pattern";
  let summary = "pattern of elements to keep";
  let parameters = (ins ArrayRefParameter<"bool">:$keeps);
  let hasCustomAssemblyFormat = 1;
}

def Toy_Overflow : I32EnumAttr<"Overflow", "what a full queue does", [
    I32EnumAttrCase<"Block", 0, "block">,
    I32EnumAttrCase<"DropOldest", 1, "drop_oldest">,
    I32EnumAttrCase<"DropNewest", 2, "drop_newest">]> {
  let cppNamespace = "::toy";
}

def Toy_BankAttr : AttrDef<Toy_Dialect, "Bank"> {
  let mnemonic = "bank";
  let summary = "memory bank that holds a queue";
  let parameters = (ins "unsigned":$index);
  let assemblyFormat = "`<` $index `>`";
}

#endif
