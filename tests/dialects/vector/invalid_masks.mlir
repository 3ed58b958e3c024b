func.func @f() {
  // expected-error @below {{array attr must have length 1 for 0-D vectors}}
  %0 = vector.constant_mask [] : vector<i1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{mask dim size must be either 0 or 1 for 0-D vectors}}
  %0 = vector.constant_mask [2] : vector<i1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{must specify array attr of size equal vector result rank}}
  %0 = vector.constant_mask [1] : vector<2x2xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{array attr of size out of bounds of vector result dimension size}}
  %0 = vector.constant_mask [3] : vector<2xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{only supports 'none set' or 'all set' scalable dimensions}}
  %0 = vector.constant_mask [1] : vector<[2]xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim}}
  %0 = vector.constant_mask [1, 0] : vector<2x2xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{must specify exactly one operand for 0-D create_mask}}
  %0 = vector.create_mask : vector<i1>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{must specify an operand for each result vector dimension}}
  %0 = vector.create_mask %i : vector<2x2xi1>
  return
}

// -----

func.func @f(%a: vector<4xi1>, %b: vector<4xf32>) {
  // expected-error @below {{expects a result if passthru operand is provided}}
  vector.mask %a, %b { } : vector<4xi1>
  return
}

// -----

func.func @f(%a: vector<4xi1>, %b: vector<4xf32>) {
  // expected-error @below {{expects only one operation to mask}}
  vector.mask %a {
    %0 = arith.negf %b : vector<4xf32>
    %1 = arith.negf %b : vector<4xf32>
  } : vector<4xi1>
  return
}

// -----

func.func @f(%a: vector<4xi1>, %b: vector<4xf32>) {
  // expected-error @below {{expects number of results to match mask region yielded values}}
  vector.mask %a { vector.reduction <add>, %b : vector<4xf32> into f32 } : vector<4xi1>
  return
}

// -----

func.func @f(%a: vector<4xi1>, %b: vector<4xf32>) {
  // expected-error @below {{expects a MaskableOpInterface within the mask region}}
  %0 = vector.mask %a { arith.negf %b : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xi1>, %b: vector<4xf32>) {
  // expected-error @below {{expects number of results to match maskable operation number of results}}
  vector.mask %a {
    %0 = vector.reduction <add>, %b : vector<4xf32> into f32
    vector.yield
  } : vector<4xi1>
  return
}

// -----

func.func @f(%a: vector<4xi1>, %b: vector<4xf32>, %c: f32) {
  // expected-error @below {{expects all the results from the MaskableOpInterface to match all the values returned by the terminator}}
  %0 = vector.mask %a {
    %1 = vector.reduction <add>, %b : vector<4xf32> into f32
    vector.yield %c : f32
  } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%a: vector<4xi1>, %b: vector<4xf32>) {
  // expected-error @below {{expects result type to match maskable operation result type}}
  %0 = vector.mask %a { vector.reduction <add>, %b : vector<4xf32> into f32 } : vector<4xi1> -> i32
  return
}

// -----

func.func @f(%a: vector<2xi1>, %b: vector<4xf32>) {
  // expected-error @below {{expects a 'vector<4xi1>' mask for the maskable operation}}
  %0 = vector.mask %a { vector.reduction <add>, %b : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @f(%a: vector<4xi1>, %b: vector<4xf32>, %c: f32) {
  // expected-error @below {{doesn't expect a passthru argument for this maskable operation}}
  %0 = vector.mask %a, %c { vector.reduction <add>, %b : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}
