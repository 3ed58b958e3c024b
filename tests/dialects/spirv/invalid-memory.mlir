func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{integer literal not valid for specified type}}
  %r = spirv.Load 3 %p : f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{custom op 'spirv.Load' invalid storage_class attribute specification: "Stack"}}
  %r = spirv.Load "Stack" %p : f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{custom op 'spirv.Load' invalid memory_access attribute specification: "None|Volatile"}}
  %r = spirv.Load "Function" %p ["None|Volatile"] : f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{expected ','}}
  %r = spirv.Load "Function" %p ["Aligned"] : f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.Load' op attribute 'alignment' failed to satisfy constraint: 32-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  %r = spirv.Load "Function" %p ["Aligned", 3] : f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.Load' op invalid alignment specification without aligned memory access specification}}
  %r = spirv.Load "Function" %p {alignment = 4 : i32} : f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.Load' op invalid alignment specification with non-aligned memory access specification}}
  %r = spirv.Load "Function" %p ["Volatile"] {alignment = 4 : i32} : f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.Load' op mismatch in result type and pointer type}}
  %r = "spirv.Load"(%p) : (!spirv.ptr<f32, Function>) -> i32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>, %i: i32) {
  // expected-error @below {{'spirv.Store' op mismatch in result type and pointer type}}
  "spirv.Store"(%p, %i) : (!spirv.ptr<f32, Function>, i32) -> ()
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>, %f: f32) {
  // expected-error @below {{'spirv.Store' op missing alignment value}}
  "spirv.Store"(%p, %f) <{memory_access = #spirv.memory_access<Aligned>}> : (!spirv.ptr<f32, Function>, f32) -> ()
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{custom op 'spirv.Store' expected 2 operands}}
  spirv.Store "Function" %p : f32
  return
}

// -----

!pair = !spirv.ptr<!spirv.struct<(f32, i8)>, Function>
func.func @f(%p: !spirv.ptr<f32, Function>, %ps: !pair) {
  // expected-error @below {{'spirv.CopyMemory' op both operands must be pointers to the same type}}
  "spirv.CopyMemory"(%p, %ps) : (!spirv.ptr<f32, Function>, !pair) -> ()
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.CopyMemory' op invalid alignment specification without aligned memory access specification}}
  spirv.CopyMemory "Function" %p, "Function" %p : f32 {source_alignment = 4 : i32}
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.INTEL.SubgroupBlockRead' op mismatch in result type and pointer type}}
  %r = spirv.INTEL.SubgroupBlockRead %p : !spirv.ptr<f32, Function> -> vector<2xi32>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>, %i: i32) {
  // expected-error @below {{'spirv.INTEL.SubgroupBlockWrite' op mismatch in result type and pointer type}}
  "spirv.INTEL.SubgroupBlockWrite"(%p, %i) : (!spirv.ptr<f32, Function>, i32) -> ()
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>, %i: i32) {
  // expected-error @below {{'spirv.AccessChain' op cannot extract from non-composite type 'f32' with index 0}}
  %r = spirv.AccessChain %p[%i] : !spirv.ptr<f32, Function>, i32 -> !spirv.ptr<f32, Function>
  return
}

// -----

!pair = !spirv.ptr<!spirv.struct<(f32, i8)>, Function>
func.func @f(%ps: !pair, %i: i32) {
  // expected-error @below {{'spirv.AccessChain' op index must be an integer spirv.Constant to access element of spirv.struct}}
  %r = spirv.AccessChain %ps[%i] : !pair, i32 -> !spirv.ptr<f32, Function>
  return
}

// -----

!pair = !spirv.ptr<!spirv.struct<(f32, i8)>, Function>
func.func @f(%ps: !pair) {
  %n = arith.constant 0 : i32
  // expected-error @below {{'spirv.AccessChain' index must be an integer spirv.Constant to access element of spirv.struct, but provided arith.constant}}
  %r = spirv.AccessChain %ps[%n] : !pair, i32 -> !spirv.ptr<f32, Function>
  return
}

// -----

!pair = !spirv.ptr<!spirv.struct<(f32, i8)>, Function>
func.func @f(%ps: !pair, %i: i32) {
  %n = spirv.Constant 2 : i32
  // expected-error @below {{expected ']'}}
  %r = spirv.PtrAccessChain %ps[%i, %n] : !pair, i32, i32 -> !spirv.ptr<f32, Function>
  return
}

// -----

!pair = !spirv.ptr<!spirv.struct<(f32, i8)>, Function>
func.func @f(%ps: !pair) {
  %n = spirv.Constant 1 : i32
  // expected-error @below {{'spirv.AccessChain' op cannot extract from non-composite type 'i8' with index 1}}
  %r = spirv.AccessChain %ps[%n, %n] : !pair, i32, i32 -> !spirv.ptr<f32, Function>
  return
}

// -----

!pair = !spirv.ptr<!spirv.struct<(f32, i8)>, Function>
func.func @f(%ps: !pair, %i: i32) {
  %n = spirv.Constant 1 : i32
  // expected-error @below {{expected ']'}}
  %r = spirv.InBoundsPtrAccessChain %ps[%i, %n] : !pair, i32, i32 -> !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.AtomicIIncrement' op result #0 must be 8/16/32/64-bit integer, but got 'f32'}}
  %r = spirv.AtomicIIncrement <Device> <None> %p : !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>, %f: f32) {
  // expected-error @below {{expected at most one of these four memory constraints to be set: `Acquire`, `Release`,`AcquireRelease` or `SequentiallyConsistent`}}
  %r = spirv.EXT.AtomicFAdd <Device> <Acquire|Release> %p, %f : !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected at most one of these four memory constraints to be set: `Acquire`, `Release`,`AcquireRelease` or `SequentiallyConsistent`}}
  spirv.ControlBarrier <Workgroup>, <Device>, <Acquire|AcquireRelease>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected at most one of these four memory constraints to be set: `Acquire`, `Release`,`AcquireRelease` or `SequentiallyConsistent`}}
  spirv.MemoryBarrier <Device>, <Release|SequentiallyConsistent>
  return
}

// -----

func.func @f(%i: i32, %p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.EXT.EmitMeshTasks' op payload must be a variable with a storage class of TaskPayloadWorkgroupEXT}}
  spirv.EXT.EmitMeshTasks %i, %i, %i, %p : i32, i32, i32, !spirv.ptr<f32, Function>
}

// -----

func.func @f() {
  // expected-error @below {{custom op 'spirv.Variable' expected spirv.ptr type}}
  %r = spirv.Variable : i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Variable' op can only be used to model function-level variables. Use spirv.GlobalVariable for module-level variables.}}
  %r = spirv.Variable : !spirv.ptr<f32, Private>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Variable' op storage class must match result pointer's storage class}}
  %r = "spirv.Variable"() <{storage_class = #spirv.storage_class<Function>}> : () -> !spirv.ptr<f32, Private>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'spirv.Variable' op initializer must be the result of a constant or spirv.GlobalVariable op}}
  %r = spirv.Variable init(%f) : !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Variable' op cannot have 'built_in' attribute (only allowed in spirv.GlobalVariable)}}
  %r = spirv.Variable built_in("Position") : !spirv.ptr<f32, Function>
  return
}

// -----

!address = !spirv.ptr<i8, PhysicalStorageBuffer>
func.func @f() {
  // expected-error @below {{'spirv.Variable' op  with physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'}}
  %r = spirv.Variable : !spirv.ptr<!spirv.array<2 x !address>, Function>
  return
}

// -----

!address = !spirv.ptr<i8, PhysicalStorageBuffer>
func.func @f() {
  // expected-error @below {{'spirv.Variable' op  with physical buffer pointer must have exactly one aliasing decoration}}
  %r = spirv.Variable {aliased_pointer, restrict_pointer} : !spirv.ptr<!address, Function>
  return
}
