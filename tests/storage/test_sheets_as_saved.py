"""A sheet goes back to the disk as it came, and no change to it is lost."""

import codecs
from dataclasses import replace
from pathlib import Path

import pytest

from game.tabletop.stress.sheet import Sheet
from znutar.storage import files
from znutar.storage.sheets import SheetFile
from znutar.terminal import dialogue

SHEET = """\
experience = 1  # {name}
system = "stress"
name = "{name}"

attributes = {{ strength = 2, agility = 3, wits = 5, empathy = 4 }}
skills = {{ comtech = 5, command = 5 }}
"""
VERA = SHEET.format(name="Vera")
SAVED = {
    "UTF-8": ("Иван 李", str.encode),
    "a mark": ("Иван", lambda text: text.encode("utf-8-sig")),
    "CRLF": ("Zoë", lambda text: text.replace("\n", "\r\n").encode()),
    "CR": ("Zoë", lambda text: text.replace("\n", "\r").encode()),
    "mixed line ends": ("Zoë", lambda text: text.replace("\n", "\r\n", 2).encode()),
    "no last line end": ("Zoë", lambda text: text.rstrip().encode()),
    "the end mark of DOS": ("Zoë", lambda text: text.encode() + b"\x1a"),
    "loose accents": ("Zoe\u0308", str.encode),
    "a separator in a string": ("Zoë", lambda text: text.replace('"Zoë', '"Z\u2028oë').encode()),
    "curly quotes": ("Zoë", lambda text: text.replace('"stress"', "“stress”").encode()),
    "UTF-16": ("Иван", lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le")),
    "UTF-16, big end first": ("Иван", lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be")),
    "UTF-16 with no mark": ("Иван", lambda text: text.encode("utf-16-le")),
    "UTF-32": ("Иван", lambda text: text.encode("utf-32")),
    "Windows-1252": ("Zoë…", lambda text: text.encode("cp1252")),
    "Windows-1251": ("Иван", lambda text: text.replace("\n", "\r\n").encode("cp1251")),
    "Windows-1250, which is never guessed": ("Łukasz", lambda text: text.encode("cp1250")),
    "GB18030": ("李小龙", lambda text: text.encode("gb18030")),
    "Windows-932, with a letter that it spells in two ways": (
        "さくらさんのキャラクターシートです≒",
        lambda text: text.encode("cp932").replace(b"\x81\xe0", b"\x87\x90"),
    ),
}


@pytest.mark.parametrize(("name", "save"), SAVED.values(), ids=SAVED)
def test_only_the_changed_number_differs(znutar, name, save):
    text = SHEET.format(name=name)
    (path := Path("s.toml")).write_bytes(save(text))
    assert znutar("award", path, "--xp", 2).code == 0
    assert path.read_bytes() == save(text.replace("experience = 1", "experience = 3"))


@pytest.mark.parametrize("last", ["\r\n", ""])
def test_a_new_line_ends_as_the_others_do(znutar, last):
    text = VERA.rstrip().replace("\n", "\r\n")
    (path := Path("s.toml")).write_bytes((text + last).encode())
    znutar("award", path, "--stress", 2)
    assert path.read_bytes() == f"{text}\r\nstress = 2{last}".encode()


def test_new_letters_are_right_whatever_the_code_page_really_is(tmp_path):
    (path := tmp_path / "s.toml").write_bytes(old := SHEET.format(name="Иван").encode("cp1251"))
    file = SheetFile(path, Sheet, "stress")
    file.update(replace(file.sheet, failed=("门é🚪",)))
    assert path.read_bytes() == old + rb'failed = ["\u95E8\u00E9\U0001F6AA"]' + b"\n"
    assert SheetFile(path, Sheet, "stress").sheet.failed == ("门é🚪",)


def test_the_command_names_the_assumed_code_page_in_one_line(znutar, tmp_path):
    (path := tmp_path / "s.toml").write_bytes(SHEET.format(name="Zoë").encode("cp1252"))
    run = znutar("award", path, "--xp", 2, "--json")
    (notice,) = run.err.splitlines()
    assert (run.json["name"], "Windows-1252" in notice, "UTF-8" in notice) == ("Zoë", True, True)


def test_two_awards_at_once_both_count(znutar, monkeypatch):
    (path := Path("s.toml")).write_text(VERA)
    write = files.write

    def after_a_rival(*arguments, **options):
        monkeypatch.setattr(files, "write", write)
        path.write_text(VERA.replace("experience = 1", "experience = 11"))
        write(*arguments, **options)

    monkeypatch.setattr(files, "write", after_a_rival)
    assert znutar("award", path, "--xp", 2, "--json").json["experience"] == 13
    assert SheetFile(path, Sheet, "stress").sheet.experience == 13


def test_a_group_roll_writes_no_sheet_if_one_changed_during_the_question(znutar, monkeypatch):
    for name in "ab":
        Path(f"{name}.toml").write_text(VERA)

    def edit_and_agree(question):
        Path("b.toml").write_text(f"{VERA}# edited\n")
        return "y"

    monkeypatch.setattr(dialogue, "_reply", edit_and_agree)
    run = znutar("roll", "--sheet", "a.toml", "--with", "b.toml", "--skill", "comtech", "--seed", 1)
    assert (run.code, "has changed" in run.err) == (2, True)
    assert (Path("a.toml").read_text(), Path("b.toml").read_text()) == (VERA, f"{VERA}# edited\n")


def test_a_forced_character_replaces_a_sheet_but_no_save_or_level(znutar):
    znutar("mail", "new", "game.json")
    Path("level.toml").write_text('extends = "znutar"\n')
    Path("sheet.toml").write_text(VERA)
    for name, code in {"game.json": 2, "level.toml": 2, "sheet.toml": 0}.items():
        before = Path(name).read_bytes()
        assert znutar("character", "plot", "-o", name, "--force").code == code
        assert (Path(name).read_bytes() == before) == bool(code)
