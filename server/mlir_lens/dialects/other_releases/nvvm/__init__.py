"""What nvvm has only in releases other than 22."""
