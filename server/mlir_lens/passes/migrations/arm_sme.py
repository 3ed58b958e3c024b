"""What differs between releases in the arm_sme dialect."""

from mlir_lens.passes.migrations.steps import Migrations

dialect = Migrations()
dialect.renames("arm_sme.move_tile_slice_to_vector", "arm_sme.extract_tile_slice", at=20)
dialect.renames("arm_sme.move_vector_to_tile_slice", "arm_sme.insert_tile_slice", at=20)
