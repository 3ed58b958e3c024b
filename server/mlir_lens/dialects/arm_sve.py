"""The arm_sve dialect, whose constraints ask about LLVM's types."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.llvm import vocabulary

dialect = Dialect("arm_sve", vocabulary.dialect)
