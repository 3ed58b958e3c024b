"""What the cases in `llvm-*.mlir` cannot say."""

import pytest

from tests.support import our_opt


@pytest.mark.parametrize("release", ["19", "20", "21", "23"])
def test_an_unknown_op_in_generic_form_is_kept(release):
    text = '"llvm.made_up"() : () -> ()'
    assert text in our_opt("--mlir", release, stdin=text).checked()
