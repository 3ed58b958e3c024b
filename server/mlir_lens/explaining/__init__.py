"""Says why a pass pipeline does not take a program to LLVM IR, and finds a pipeline that does.

`machine` runs passes, `leftovers` judges what they leave, `edits` proposes changes to the pipeline, `search` tries
those, and `reasons` compares the run that failed with the one that worked.
"""
