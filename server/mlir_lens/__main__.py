import sys

from mlir_lens.cli import main

sys.exit(main())
