"""What a definition declares, and the parsers and printers compiled from its declarative format."""
