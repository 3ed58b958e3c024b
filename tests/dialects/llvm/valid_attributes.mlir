#file = #llvm.di_file<"scan.cu" in "src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C_plus_plus_14, file = #file, isOptimized = true, emissionKind = LineTablesOnly>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#row = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, flags = "Public|Vector", elements = #llvm.di_subrange<count = 4>>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #row>
#scan = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "scan", subprogramFlags = "Definition|Optimized", type = #signature>
#sum = #llvm.di_local_variable<scope = #llvm.di_lexical_block<scope = #scan, line = 3>, name = "sum", type = #int>

llvm.func @scan(%sum: i32) {
  llvm.intr.dbg.value #sum = %sum : i32
  llvm.intr.dbg.value #sum #llvm.di_expression<[DW_OP_lit3, DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_LLVM_fragment(0, 16)]> = %sum : i32
  llvm.return
}

// -----

#root = #llvm.tbaa_root<id = "root">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#int, 0>, #llvm.tbaa_member<#int, 4>}>
#scope = #llvm.alias_scope<id = "input", domain = <id = "kernel">>
#group = #llvm.access_group<id = distinct[0]<>>
#loop = #llvm.loop_annotation<unroll = <count = 4 : i32>, startLoc = loc(fused<"start">["a.cu":1:2]), parallelAccesses = #group>

module attributes {llvm.data_layout = "e-m:e-p:64:64-pu3:32:32:32:32-i64:64-v16:16:32-a:0:64-n32:64-S32-A5-Fi8-ni:7:8"} {
  llvm.module_flags [#llvm.mlir.module_flag<max, "level", 2 : i32>]
  llvm.func @spin(%p: !llvm.ptr, %n: i8 {llvm.range = #llvm.constant_range<i8, 1, 200>}) attributes {target_features = #llvm.target_features<["+ptx80", "-fast"]>} {
    llvm.br ^again
  ^again:
    %0 = llvm.load %p {access_groups = [#group], alias_scopes = [#scope], tbaa = [#llvm.tbaa_tag<base_type = #pair, access_type = #int, offset = 4>]} : !llvm.ptr -> i32
    llvm.br ^again {loop_annotation = #loop}
  }
}
