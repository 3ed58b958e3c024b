"""What can be worked out about a program without running or changing it."""
