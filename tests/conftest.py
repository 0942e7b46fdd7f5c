import json
import os
from typing import NamedTuple

import pytest

from znutar.cli import main
from znutar.window.toolkit import notices

# No test needs a display.
os.environ["SDL_VIDEODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the real user's folder or sound device."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ZNUTAR_HOME", str(folder))
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")  # For each test, since importing PettingZoo changes it.
    notices.waiting.clear()
    return folder


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def znutar(capsys, tmp_path, monkeypatch):
    """Run the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def campaign(tmp_path_factory, monkeypatch):
    """Two one-turn missions, `wake` and `stay`, in place of the real ones."""
    from tests.support.campaign import write_campaign

    monkeypatch.setattr("levels.layers.MISSIONS", write_campaign(tmp_path_factory.mktemp("missions")))
