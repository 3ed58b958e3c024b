// expected-error @+1 {{expected identifier key in file metadata dictionary}}
{-# 1 #-}

// -----

// expected-error @+1 {{unknown key 'my' in file metadata dictionary}}
{-# my: {} #-}

// -----

// expected-error @+1 {{expected ',' or '#-}'}}
{-# dialect_resources: {} external_resources: {} #-}

// -----

// expected-error @+1 {{expected hex string blob for key 'a' to encode alignment in first 4 bytes, but got non-power-of-2 value: 3}}
{-# dialect_resources: { builtin: { a: "0x03000000" } } #-}

// -----

// expected-error @+1 {{expected hex string blob for key 'a'}}
{-# dialect_resources: { builtin: { a: "0x0400000" } } #-}

// -----

// expected-error @+1 {{expected identifier key for 'resource' entry}}
{-# dialect_resources: { builtin: { "a b": "0x04000000FF", } } #-}

// -----

// expected-error @+1 {{expected ':'}}
{-# dialect_resources: { builtin: { a "0x04000000" } } #-}

// -----

// expected-error @+1 {{expected '{'}}
{-# dialect_resources: { builtin: 1 } #-}

// -----

// expected-error @+1 {{unexpected 'resource' section for dialect 'arith'}}
{-# dialect_resources: { arith: { a: "0x04000000" } } #-}

// -----

// expected-error @+1 {{unexpected 'resource' section for dialect 'llvm'}}
{-# dialect_resources: { llvm: { a: 1 } } #-}

// -----

// expected-error @+1 {{expected identifier key for 'external_resources' entry}}
{-# external_resources: { a: { 1: 1 } } #-}
