import json
import sys

import pytest

from tests.support import program
from tools.lsp_session import Session
from tools.race import FIGURES, main


def test_both_servers_give_each_figure(capsys):
    """In a file this small, two planted faults cancel out."""
    main(["kernels-200", "--edits=2", "--json", "--peer", program("mlir-lsp-server-22")])
    figures = json.loads(capsys.readouterr().out)["kernels-200"]
    assert list(figures) == list(FIGURES)
    assert all(each["server"] > 0 and each["peer"] > 0 for each in figures.values())


def test_a_server_that_never_answers_is_ended():
    with pytest.raises(EOFError):
        Session([sys.executable, "-c", "import sys; sys.stdin.read()"], patience=0.1)


@pytest.mark.parametrize(("workload", "complaint"), [("wide-9", "neither kernels-N"), ("flat-9", "too small")])
def test_a_mistake_is_named(workload, complaint, capsys):
    with pytest.raises(SystemExit):
        main([workload, "--peer", sys.executable])
    assert complaint in capsys.readouterr().err
