// ACCEPTED: 19 20 21 22 23
"test.op"() {a = #dlti.dl_spec<#dlti.dl_entry<"a", 1>, #dlti.dl_entry<i32, dense<32> : vector<2xi64>>>} : () -> ()

// -----
// ACCEPTED: 20 21 22 23
"test.op"() {a = #dlti.dl_spec<"a" = 1, i32 = 2>} : () -> ()

// -----
// ACCEPTED:
"test.op"() {a = #dlti.dl_spec<#dlti.dl_entry<"a", 1>, #dlti.dl_entry<"a", 1>>} : () -> ()

// -----
// ACCEPTED: 19
"test.op"() {a = #dlti.dl_spec<#dlti.dl_entry<"", 1>>} : () -> ()

// -----
// ACCEPTED: 19 20 21 22 23
"test.op"() {a = #dlti.target_device_spec<#dlti.dl_entry<"a", 1>>} : () -> ()

// -----
// ACCEPTED:
"test.op"() {a = #dlti.target_device_spec<>} : () -> ()

// -----
// ACCEPTED:
"test.op"() {a = #dlti.target_device_spec<#dlti.dl_entry<i32, 1>>} : () -> ()

// -----
// ACCEPTED: 19
"test.op"() {a = #dlti.target_system_spec<"CPU" : #dlti.target_device_spec<#dlti.dl_entry<"a", 1>>, "GPU" : #dlti.target_device_spec<#dlti.dl_entry<"a", 1>>>} : () -> ()

// -----
// ACCEPTED:
"test.op"() {a = #dlti.target_system_spec<"CPU" : #dlti.target_device_spec<#dlti.dl_entry<"a", 1>>, "CPU" : #dlti.target_device_spec<#dlti.dl_entry<"a", 1>>>} : () -> ()

// -----
// ACCEPTED:
"test.op"() {a = #dlti.target_system_spec<"CPU" : 1>} : () -> ()

// -----
// ACCEPTED: 20 21 22 23
"test.op"() {a = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"a" = 1>>} : () -> ()

// -----
// ACCEPTED: 21 22 23
module attributes {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<"dlti.mangling_mode", "e">>} {}
