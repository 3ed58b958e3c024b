import assert from "node:assert/strict";
import { test } from "node:test";
import { tokenize } from "./tokenize";

/** Checks, for each scope, the exact list of tokens whose innermost scope starts with it. */
function highlights(title: string, source: string, expected: Record<string, string[]>, language?: string): void {
  test(title, async () => {
    const tokens = await tokenize(source, language);
    for (const [scope, texts] of Object.entries(expected)) {
      const found = tokens.filter(({ scopes }) => scopes.at(-1)?.startsWith(scope)).map(({ text }) => text);
      assert.deepEqual(found, texts, scope);
    }
  });
}

highlights("an op in custom form", "%sum, %ok = gpu.shuffle xor %0#1, %c-1_i32, %w : f32", {
  "entity.name.function.op": ["gpu.shuffle"],
  "variable.other.value": ["%sum", "%ok", "%0#1", "%c-1_i32", "%w"],
  "support.type": ["f32"],
  "constant.numeric": [],
});

highlights("an op in generic form", '%0 = "gpu.thread_id"() {note = "a.b"} : () -> index', {
  "entity.name.function.op": ['"gpu.thread_id"'],
  string: ['"', "a.b", '"'],
  "keyword.operator.arrow": ["->"],
});

highlights("a dialect named like a type", "index.add memref.load vector.splat module return", {
  "entity.name.function.op": ["index.add", "memref.load", "vector.splat", "module", "return"],
  "support.type": [],
});

highlights("blocks and symbols", '^bb1(%a: i1): cf.br ^exit\ngpu.launch_func @kernels::@"a b"', {
  "entity.name.tag.block": ["^bb1", "^exit"],
  "entity.name.function.symbol": ["@kernels", '@"a b"'],
});

highlights("a shape with a dynamic dimension", "memref<4x?xf32, 3>", {
  "constant.numeric": ["4", "?", "3"],
  "keyword.operator.dimension": ["x", "x"],
  "support.type": ["memref", "f32"],
});

highlights("unranked, scalable, empty, nested and spaced shapes", "tensor<*xbf16> vector<[4]xindex> tensor<0xf32> memref<2xvector<0x8xi8>> !llvm.array<4 x i1>", {
  "constant.numeric.dimension": ["*", "4", "0", "2", "0", "8", "4"],
  "support.type.builtin": ["tensor", "bf16", "vector", "index", "tensor", "f32", "memref", "vector", "i8", "i1"],
});

highlights("scalar types are whole words", "si8 ui64 f8E4M3FN tf32 none i32x my_f32 d0xi32", {
  "support.type": ["si8", "ui64", "f8E4M3FN", "tf32", "none"],
});

highlights("numbers", "-1 2.5e-3 0x7FC00000 dense<0xFF80> dense<1.>", {
  "constant.numeric": ["-1", "2.5e-3", "0x7FC00000", "0xFF80", "1."],
});

highlights("aliases differ from dialect types and attributes", "!t = !llvm.ptr<3>\n#a = #gpu.address_space<global> #nvvm<shfl_kind up>", {
  "entity.name.type.alias": ["!t"],
  "support.type.dialect": ["!llvm.ptr"],
  "variable.other.constant.alias": ["#a"],
  "support.constant.attribute": ["#gpu.address_space", "#nvvm"],
});

highlights("attribute names are not ops", "attributes {gpu.known_block_size = array<i32: 1>, index = true}", {
  "entity.other.attribute-name": ["gpu.known_block_size", "index"],
  "entity.name.function.op": [],
  "support.constant.attribute": ["array"],
  "constant.language": ["true"],
});

highlights("an affine set", "affine_set<(d0) : (d0 mod 2 == 0, d0 >= 1)>", {
  "keyword.operator.comparison": ["==", ">="],
  "keyword.operator.word": ["mod"],
  "entity.other.attribute-name": [],
});

highlights("escapes, and slashes in a string", String.raw`"a\0A\"\q // b"`, {
  "constant.character.escape": [String.raw`\0A`, String.raw`\"`],
  invalid: [String.raw`\q`],
  comment: [],
});

highlights("an open string ends with its line", '"open\ngpu.return', { "entity.name.function.op": ["gpu.return"] });

highlights("prose stays a comment", "// TODO: use gpu.barrier on %x\n// see CHECK: below", { keyword: [], variable: [] });

highlights("a RUN line and a split marker", "// RUN: mlir-opt %s --split-input-file | FileCheck %s\n// -----", {
  "keyword.control": ["RUN", "-----"],
  "variable.other.substitution": ["%s", "%s"],
  "entity.other.attribute-name": ["--split-input-file"],
});

highlights("FileCheck lines", "// CHECK-NEXT: %[[ID:[a-z0-9]+]] = {{.*}}\n// ROCDL: %[[ID]]\ngpu.return", {
  "keyword.control.filecheck": ["CHECK-NEXT", "ROCDL"],
  "variable.other.filecheck": ["ID", "ID"],
  "string.regexp": ["[a-z0-9]+", "{{.*}}"],
  "entity.name.function.op": ["gpu.return"],
});

highlights("an expected diagnostic", "gpu.return // expected-error @+1 {{bad type}}", {
  "keyword.control.expected": ["expected-error"],
  "constant.numeric": ["@+1"],
  string: ["{{bad type}}"],
});

highlights(
  "only mlir fences in Markdown",
  "a.before\n```mlir\ngpu.barrier\n```\na.after\n~~~MLIR\ngpu.return\n~~~\n````text\n```mlir\na.quoted\n```\n````",
  { "entity.name.function.op": ["gpu.barrier", "gpu.return"] },
  "text.html.markdown",
);

highlights(
  "LLVM IR",
  'define void @"k 1"(ptr %a) {\nloop.2:\n  %x.1 = add nuw i32 %i, -1 ; next\n  store <2 x float> poison, ptr %a, !tbaa !3',
  {
    "entity.name.function": ['@"k 1"'],
    "entity.name.tag": ["loop.2:"],
    "keyword.control": ["add", "store"],
    "storage.modifier": ["define", "nuw"],
    "support.type": ["void", "ptr", "i32", "float", "ptr"],
    "constant.numeric": ["-1", "2"],
    comment: ["; next"],
  },
  "source.mlir-lens.llvm",
);

highlights(
  "PTX",
  ".visible .entry scan(\n$L__BB0_2:\n\tmov.u32 \t%r1, %tid.x; // me\n\t@!%p1 bra \t$L__BB0_2;\n\tadd.rn.f32 %r2, %r1, 0f3F800000;",
  {
    "entity.name.function": ["scan"],
    "entity.name.tag": ["$L__BB0_2:", "$L__BB0_2"],
    "keyword.control": ["mov", "bra", "add"],
    "support.type": [".u32", ".f32"],
    "support.variable": ["%tid.x"],
    "constant.numeric": ["0f3F800000"],
    comment: ["// me"],
  },
  "source.mlir-lens.ptx",
);

highlights(
  "AMDGCN",
  "\t.globl scan\n.LBB0_2: ; %loop\n\tglobal_load_dword v1, v[2:3], off offset:16\n\ts_and_b64 s[0:1], exec, vcc",
  {
    "keyword.other.directive": [".globl"],
    "entity.name.tag": [".LBB0_2:"],
    "keyword.control": ["global_load_dword", "s_and_b64"],
    "variable.other.register": ["v1", "v[2:3]", "s[0:1]"],
    "support.variable": ["off", "exec", "vcc"],
    "constant.numeric": ["16"],
    comment: ["; %loop"],
  },
  "source.mlir-lens.amdgcn",
);
