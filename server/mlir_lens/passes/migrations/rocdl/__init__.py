"""What differs between releases in the rocdl dialect."""
