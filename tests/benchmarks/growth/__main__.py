"""`python -m tests.benchmarks.growth TABLE [WORD]...` gives the rows that have one of the words in their names."""

import argparse

from tests.benchmarks.growth import SWEPT_SIZE, growth, sweep, waits
from tests.benchmarks.growth.measuring import MEASURES
from tests.benchmarks.growth.shapes import SHAPES

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=("growth", "sweep", "waits"))
    parser.add_argument("words", nargs="*", metavar="WORD")
    parser.add_argument("--shape", action="append", choices=SHAPES, help="of the sweep; all by default")
    parser.add_argument("--size", type=int, default=SWEPT_SIZE, help="the smaller one of the sweep")
    parser.add_argument("--by", choices=MEASURES, default="projected", help="what the sweep compares")
    options = parser.parse_intermixed_args()
    if options.table == "growth":
        growth(options.words)
    elif options.table == "waits":
        waits(options.words)
    else:
        sweep(options.words, options.shape or tuple(SHAPES), options.size, MEASURES[options.by])
