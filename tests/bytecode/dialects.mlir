#file = #llvm.di_file<"k.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C99, file = #file, producer = "cc", isOptimized = true, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #int, sizeInBits = 64, dwarfAddressSpace = 0>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, flags = "Public|Vector", elements = #llvm.di_subrange<count = 4 : i64>>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #pointer>
#function = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, line = 3, subprogramFlags = "Definition|Optimized", type = #signature>
#block = #llvm.di_lexical_block<scope = #function, file = #file, line = 4, column = 2>
#variable = #llvm.di_local_variable<scope = #block, name = "p", file = #file, line = 4, arg = 1, type = #array>
#loop = #llvm.loop_annotation<unroll = <count = 4 : i32>, mustProgress = true>
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_fragment(16, 200)]> = %p : !llvm.ptr
  llvm.intr.dbg.label #llvm.di_label<scope = #block, name = "here">
  %sum = llvm.add %i, %i overflow<nsw, nuw> : i32
  %next = llvm.getelementptr inbounds %p[%sum] : (!llvm.ptr, i32) -> !llvm.ptr, f32
  "llvm.br"()[^end] <{loop_annotation = #loop}> : () -> ()
^end:
  llvm.return
} loc(fused<#function>["k.c":3:1])
func.func private @quantized(
  !quant.any<i8<-8:7>:f32>, !quant.any<u4>, !quant.calibrated<f32<-0.5:1.25>>, !quant.uniform<u8:f32, 0.25:127>,
  tensor<1x2x!quant.uniform<i8:f32:1, {2.0, 0.5:3}>>)
