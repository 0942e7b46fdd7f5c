"""Bytes become text."""

import subprocess
import sys

import pytest

from userinput.errors import InputError
from userinput.text import decode, read_toml

RUSSIAN = "Капитан идёт в машинное отделение и стреляет из пистолета"
SAMPLES = {
    "cp1252": ("Zoë's Café is over there, señor", "Windows-1252"),
    "cp1251": (RUSSIAN, "Windows-1251"),
    "cp1253": ("Ο καπετάνιος πηγαίνει στο μηχανοστάσιο και πυροβολεί", "Windows-1253"),
    "cp932": ("船長は機関室へ行って、ピストルを撃ちます", "Windows-932"),
    "gb18030": ("船长走进机舱，用手枪向怪物开火", "GB18030"),
}


@pytest.mark.parametrize("code_page", SAMPLES)
def test_a_code_page_is_read_and_named_once(tmp_path, caplog, code_page):
    text, name = SAMPLES[code_page]
    assert [decode(text.encode(code_page), tmp_path) for _ in range(2)] == [text, text]
    (notice,) = caplog.messages
    assert all(part in notice for part in (str(tmp_path), name, "UTF-8"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_is_read_without_a_word(caplog, encoding):
    text = "player: Иван\nsarge: move to the bridge\n"
    assert (decode(text.encode(encoding), "f"), caplog.messages) == (text, [])


def test_a_name_at_the_end_of_a_long_file_is_seen():
    assert decode(b"# padding\n" * 30_000 + "Иван".encode(), "f").endswith("Иван")


def test_what_is_not_text_is_refused():
    with pytest.raises(InputError, match="not a text file"):
        decode(bytes(range(256)), "f")


@pytest.mark.parametrize("separator", "\u2028\u2029\x85")
@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_a_separator_is_text_in_a_string_and_a_line_end_outside(tmp_path, separator, quote):
    text = f"# a note{separator}a = {quote}x{separator}y{quote}{separator}b = 1\n"
    (path := tmp_path / "f.toml").write_bytes(text.encode())
    assert read_toml(path) == {"a": f"x{separator}y", "b": 1}


def test_a_separator_in_the_middle_of_a_comment_does_no_harm(tmp_path):
    (path := tmp_path / "f.toml").write_bytes("a = 1  # one\u2028more word\n".encode())
    assert read_toml(path) == {"a": 1}


def test_the_standard_level_loads_without_the_detector():
    code = "import sys, levels; levels.load(settings=['system=plot']); assert 'chardet' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
