"""Flags that promise something of an operand."""

import re

from mlir_lens.passes.migrations.steps import Migrations

dialect = Migrations()
dialect.hints(re.compile(r"arith\..*"), attributes="nonNeg isExact overflowFlags")
