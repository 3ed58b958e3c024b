"""The dlti dialect: data layouts and descriptions of targets."""
