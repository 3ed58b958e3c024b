// RUN: mlir-lens opt --convert-scf-to-cf %s | FileCheck %s

// CHECK: arith.index_cast %{{.*}} : index to i64
// CHECK: 4294967296: ^
func.func @wide(%key: index) {
  scf.index_switch %key
  case 4294967296 {
    "my.note"() : () -> ()
    scf.yield
  }
  default {
  }
  return
}
