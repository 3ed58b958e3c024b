"""What the layers above may ask of an op without knowing its name. Each dialect answers for its own ops."""
