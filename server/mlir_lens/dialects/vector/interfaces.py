"""What vector's ops mean to the analyses."""

import re

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.threads import Varies, Varying

dialect = Dialect("vector")

dialect.implements(Varies, re.compile(r"vector\.((masked|expand)?load|transfer_read|gather)"))(Varying.AS_ADDRESS)
