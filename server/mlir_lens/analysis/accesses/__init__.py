"""Which bytes each thread of a kernel accesses, and which barriers lie between the accesses.

The integers that feed addresses and branches are computed for all threads of one block at once. What comes from data
is not known. `tracing.py` is the way in, `events.py` describes what comes out, and `races.py` finds races in that.
"""
