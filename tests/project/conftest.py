import shutil
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient

from tests.project.projects import replace_in
from tests.support import SAMPLES, program


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def own_cache(cache, monkeypatch):
    program("llvm-tblgen-22")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))


@pytest.fixture(scope="session")
def my_folder(tmp_path_factory):
    """For `plugged`. Tests share it, so that its records are imported once."""
    return tmp_path_factory.mktemp("my")


@pytest.fixture
def toy(tmp_path):
    """A copy of the sample project, without its plug-in."""
    folder = shutil.copytree(SAMPLES / "toy", tmp_path / "toy")
    replace_in(folder / "mlir-lens.toml", 'plugins = ["toy.py"]\n', "")
    return folder


@pytest_lsp.fixture(config=ClientServerConfig(server_command=[sys.executable, "-m", "mlir_lens", "serve"]))
async def client(lsp_client: LanguageClient, own_cache):
    """Not yet initialized. It keeps the server's registrations."""
    lsp_client.registrations = []
    lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: lsp_client.registrations.append(params))
    for refresh in (types.WORKSPACE_SEMANTIC_TOKENS_REFRESH, types.WORKSPACE_INLAY_HINT_REFRESH):
        lsp_client.feature(refresh)(lambda params: None)
    yield
    await lsp_client.shutdown_session()
