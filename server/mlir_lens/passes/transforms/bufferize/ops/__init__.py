"""How the ops of each dialect are bufferized."""
