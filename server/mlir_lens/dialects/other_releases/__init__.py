"""The syntax and rules that only releases other than the base have: one module or package a dialect."""
