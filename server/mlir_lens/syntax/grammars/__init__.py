"""The hand-written grammars of types, attributes and the parts of ops. They know no dialect."""
