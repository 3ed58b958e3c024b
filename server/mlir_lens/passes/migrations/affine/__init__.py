"""What differs between releases in the affine dialect."""
