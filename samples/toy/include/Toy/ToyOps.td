#ifndef TOY_OPS
#define TOY_OPS

include "Toy/ToyBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy_Dialect, mnemonic, traits>;

class Toy_IsElement<string value> : TypesMatchWith<
    "the value is an element of the queue", "queue", value, "::llvm::cast<::toy::QueueType>($_self).getElement()">;

def Toy_CreateOp : Toy_Op<"create"> {
  let summary = "Makes an empty queue";
  let arguments = (ins OptionalAttr<Toy_BankAttr>:$bank);
  let results = (outs Toy_QueueType:$queue);
  let assemblyFormat = "(`in` $bank^)? attr-dict `->` qualified(type($queue))";
}

def Toy_PushOp : Toy_Op<"push", [Toy_IsElement<"value">]> {
  let summary = "Adds a value to the back of a queue";
  let description = [{
    If the queue is full, `overflow` decides what happens.

    ```mlir
    toy.push %x, %queue block : !toy.queue<f32, 8>
    ```
  }];
  let arguments = (ins AnyType:$value, Toy_QueueType:$queue, Toy_Overflow:$overflow);
  let assemblyFormat = "$value `,` $queue $overflow attr-dict `:` qualified(type($queue))";
}

def Toy_PopOp : Toy_Op<"pop", [Toy_IsElement<"value">]> {
  let summary = "Takes the value at the front of a queue";
  let arguments = (ins Toy_QueueType:$queue);
  let results = (outs AnyType:$value);
  let assemblyFormat = "$queue attr-dict `:` qualified(type($queue))";
}

def Toy_BlendOp : Toy_Op<"blend", [Pure, SameOperandsAndResultType]> {
  let summary = "The mean of two numbers";
  let arguments = (ins AnyFloat:$lhs, AnyFloat:$rhs);
  let results = (outs AnyFloat:$mean);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($mean)";
}

// These two need C++: a predicate, and a custom directive. What cannot be known is never an error.

def Toy_Printable : Type<CPred<"::toy::isPrintable($_self)">, "printable type">;

def Toy_PrintOp : Toy_Op<"print"> {
  let summary = "Writes a value to the console";
  let arguments = (ins Toy_Printable:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Toy_ThinOp : Toy_Op<"thin"> {
  let summary = "Keeps some elements of a queue";
  let arguments = (ins Toy_QueueType:$queue, TypeAttrOf<Toy_PatternType>:$pattern);
  let assemblyFormat = "$queue custom<Pattern>($pattern) attr-dict `:` qualified(type($queue))";
  let hasVerifier = 1;
}

#endif
