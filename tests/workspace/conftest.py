import pytest

from tests.project.conftest import cache, toy  # noqa: F401
from tests.workspace.editing import PlainEditor


@pytest.fixture
def new_editor(cache, monkeypatch):  # noqa: F811
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    editors = []

    def new_editor(**options):
        editors.append(PlainEditor(**options))
        return editors[-1]

    yield new_editor
    for editor in editors:
        editor.workspace.shut_down()
