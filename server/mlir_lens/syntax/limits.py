"""What a text may ask of us. Each is far above what real programs need; past one, the text gets an error."""

MAX_TEXT = 500_000_000
"""Characters in a file."""
MAX_REGION_DEPTH = 500
MAX_NESTING = 256
"""Of types, attributes and expressions, as they are written."""
MAX_ALIAS_DEPTH = 2_000
"""Of aliases inside aliases."""
MAX_EXPANDED_NESTING = 8_000
"""Of a type or attribute, with its aliases written out."""
MAX_AFFINE_TERMS = 10_000
"""In one sum or product."""
MAX_ALIAS_PARTS = 1_000_000
"""Uses of aliases that one alias stands for."""
MAX_INTEGER_DIGITS = 3_500
"""Python refuses to print more than 4,300 decimal digits, which this many hexadecimal ones stay below."""
MAX_RESULTS = 100_000
"""Under one name."""
