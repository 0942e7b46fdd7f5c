from pathlib import Path

import pytest

from tests.support.table import table
from userinput.errors import InputError
from znutar.storage.outputs import check_outputs


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("game.png", b'{"kind":"znutar-save","for', "save"),
        ("game.json.bak", '{"kind": "znutar-save"}'.encode("utf-16"), "save"),
        ("mine.txt", b'Extends = "znutar"', "level"),
        ("mine.toml", b"extends = = faulty", "level"),
        ("vera", b'system = "stress"\nname = "Vera"', "sheet"),
    ],
)
def test_an_output_never_replaces_a_users_file_whatever_it_is_called(tmp_path, name, data, kind):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=f"--csv: .* is a {kind}"):
        check_outputs({"--csv": tmp_path / name})


def test_an_output_replaces_an_older_output_but_no_input_and_no_twin(tmp_path):
    (rows := tmp_path / "rows.csv").write_text("game,result\n0,crew\n")
    check_outputs({"--csv": rows, "--report": tmp_path / "new.html"})
    (link := tmp_path / "link").hardlink_to(rows)  # On Windows, a symbolic one needs a privilege.
    with pytest.raises(InputError, match="inputs"):
        check_outputs({"--csv": link}, [rows])
    with pytest.raises(InputError, match="also the file for --csv"):
        check_outputs({"--csv": tmp_path / "x", "--report": tmp_path / "." / "x"})


def test_show_never_draws_over_a_save(znutar):
    for name in ("one.json", "other.json"):
        table({"doc": "c1"}, "egg lab").save(Path(name))
    before = Path("other.json").read_bytes()
    assert [znutar("show", "one.json", "--png", name).code for name in ("one.json", "other.json")] == [2, 2]
    assert Path("other.json").read_bytes() == Path("one.json").read_bytes() == before
