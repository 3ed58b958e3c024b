module attributes {
  dlti.dl_spec = #dlti.dl_spec<
    index = 32, i64 = dense<[32, 64]> : vector<2xi64>, #dlti.dl_entry<f32, dense<32> : vector<1xi64>>,
    !llvm.ptr<3> = dense<32> : vector<4xi64>, !llvm.struct<()> = dense<[0, 64]> : vector<2xi64>,
    "dlti.endianness" = "little", "dlti.stack_alignment" = 128, "project.key" = unit,
    "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>
} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {}
  gpu.module @device attributes {dlti.dl_spec = #dlti.dl_spec<>} {}
}

// -----

module attributes {
  dlti.map = #dlti.map<"cores" = 4 : i32, f16 = #dlti.map<>>,
  dlti.target_system_spec = #dlti.target_system_spec<
    "host" = #dlti.target_device_spec<"cache" = 4096>,
    #dlti.dl_entry<"device", #dlti.target_device_spec<#dlti.dl_entry<"lanes", 32>>>>
} {}

// -----

func.func private @only_modules_declare_layouts() attributes {dlti.dl_spec = #dlti.dl_spec<i32 = "wide">}
