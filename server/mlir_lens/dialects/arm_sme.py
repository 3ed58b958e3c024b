"""The arm_sme dialect, whose constraints ask about LLVM's types."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.llvm import vocabulary

dialect = Dialect("arm_sme", vocabulary.dialect)
