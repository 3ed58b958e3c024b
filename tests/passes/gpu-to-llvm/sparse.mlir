// TEXT-OF-MLIR-OPT: --gpu-to-llvm

func.func @formats(%n: index, %p: memref<?xindex>, %i: memref<?xi32>, %s: memref<?xi16>, %v: memref<?xcomplex<f32>>) -> index {
  %t0 = gpu.wait async
  %coo, %t1 = gpu.create_coo async [%t0] %n, %n, %n, %i, %i, %v : memref<?xi32>, memref<?xi32>, memref<?xcomplex<f32>>
  %aos, %t2 = gpu.create_coo_aos async [%t1] %n, %n, %n, %s, %v : memref<?xi16>, memref<?xcomplex<f32>>
  %csr, %t3 = gpu.create_csr async [%t2] %n, %n, %n, %p, %i, %v : memref<?xindex>, memref<?xi32>, memref<?xcomplex<f32>>
  %csc, %t4 = gpu.create_csc async [%t3] %n, %n, %n, %i, %s, %i : memref<?xi32>, memref<?xi16>, memref<?xi32>
  %bsr, %t5 = gpu.create_bsr async [%t4] %n, %n, %n, %n, %n, %s, %p, %s : memref<?xi16>, memref<?xindex>, memref<?xi16>
  %t6 = gpu.set_csr_pointers async [%t5] %csr, %p, %i, %v : memref<?xindex>, memref<?xi32>, memref<?xcomplex<f32>>
  %rows, %columns, %count, %t7 = gpu.spmat_get_size async [%t6] %csr
  %t8 = gpu.destroy_sp_mat async [%t7] %coo
  gpu.wait [%t8]
  %area = arith.muli %rows, %columns : index
  %zeros = arith.subi %area, %count : index
  return %zeros : index
}

func.func @products(%i: memref<?xi32>, %n: index, %v: memref<?xf64>, %work: memref<?xi8>) {
  %t0 = gpu.wait async
  %a, %made = gpu.create_csr async [%t0] %n, %n, %n, %i, %i, %v : memref<?xi32>, memref<?xi32>, memref<?xf64>
  %x, %t1 = gpu.create_dn_tensor async [%made] %v, %n : index into memref<?xf64>
  %m, %t2 = gpu.create_dn_tensor async [%t1] %v, %n, %n : index, index into memref<?xf64>
  %s0, %t3 = gpu.spmv_buffer_size async [%t2] %a{TRANSPOSE}, %x, %x into f64
  %t4 = gpu.spmv async [%t3] %a, %x, %x, %work : memref<?xi8> into f32
  %s1, %t5 = gpu.spmm_buffer_size async [%t4] %a, %m{CONJUGATE_TRANSPOSE}, %m : index into f16
  %t6 = gpu.spmm async [%t5] %a, %m, %m, %work : memref<?xi8> into bf16
  %s2, %t7 = gpu.sddmm_buffer_size async [%t6] %m, %m, %a into f64
  %t8 = gpu.sddmm async [%t7] %m, %m, %a, %work : memref<?xi8> into i8
  %d, %t9 = gpu.spgemm_create_descr async [%t8]
  %s3, %t10 = gpu.spgemm_work_estimation_or_compute async [%t9] {WORK_ESTIMATION} %a, %a, %a, %d, %s2, %work : f32 into memref<?xi8>
  %s4, %t11 = gpu.spgemm_work_estimation_or_compute async [%t10] {COMPUTE} %a, %a{TRANSPOSE}, %a, %d, %s3, %work : f32 into memref<?xi8>
  %t12 = gpu.spgemm_copy async [%t11] %a, %a, %a, %d : f32
  %t13 = gpu.spgemm_destroy_descr async [%t12] %d
  %t14 = gpu.destroy_dn_tensor async [%t13] %x
  %t15 = gpu.destroy_dn_tensor async [%t14] %m
  gpu.wait [%t15]
  return
}

func.func @two_of_four(%n: index, %v: memref<?xf16>) -> (index, index, index) {
  %t0 = gpu.wait async
  %a, %t1 = gpu.create_2to4_spmat async [%t0] {PRUNE_ONLY} %n, %n, %v : memref<?xf16>
  %m, %t2 = gpu.create_dn_tensor async [%t1] %v, %n, %n : index, index into memref<?xf16>
  %s:3, %t3 = gpu.spmm_buffer_size async [%t2] %a, %m, %m : index, index, index into f16
  %t4 = gpu.spmm async [%t3] %a, %m, %m, %v, %v, %v : memref<?xf16>, memref<?xf16>, memref<?xf16> into f16
  %t5 = gpu.destroy_sp_mat async [%t4] %a
  %t6 = gpu.destroy_dn_tensor async [%t5] %m
  gpu.wait [%t6]
  return %s#0, %s#1, %s#2 : index, index, index
}
