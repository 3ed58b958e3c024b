"""What plug-ins say about a text. It needs no definitions, so it serves the ops of unknown dialects too."""
