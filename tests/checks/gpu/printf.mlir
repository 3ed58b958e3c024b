gpu.module @kernels {
  gpu.func @show(%i: i32, %long: i64, %x: f32, %at: index, %byte: i8) kernel { // ^
    gpu.printf "%d %lld %5.2f%% %d %lld %c\n", %i, %long, %x, %at, %at, %byte : i32, i64, f32, index, index, i8
    gpu.printf "%ld %lu %zu %p %*d %v4f\n", %i, %long, %long, %long : i32, i64, i64, i64
    gpu.printf "%ld %lu %zu %p %*d\n", %i, %long, %long, %long, %i, %i : i32, i64, i64, i64, i32, i32
    gpu.printf "%x\n", %long : i64 // ! printf-format
    gpu.printf "%lld\n", %i : i32 // ! printf-format
    gpu.printf "%d %f\n", %x, %at : f32, index // ! printf-format printf-format
    gpu.printf "%s\n", %i : i32 // ! printf-format
    gpu.printf "%d and %d\n", %i : i32 // ! printf-format
    gpu.printf "%d\n", %i, %x : i32, f32 // ! printf-format
    gpu.printf "100%\n" // ! printf-format
    gpu.return
  }
}
