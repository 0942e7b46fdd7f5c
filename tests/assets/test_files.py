import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest

import assets

ZNUTAR = tomllib.loads((assets.ROOT.parent / "levels" / "znutar.toml").read_text(encoding="utf-8"))

# SDL's loader skips anything else without a word: text, use, patterns, filters, clips, masks, images.
DRAWN_SHAPES = {"svg", "g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
DRAWN_PAINTS = {"defs", "linearGradient", "radialGradient", "stop"}
NOT_MEANT_TO_SHOW = {"title", "desc"}
SKIPPED_ATTRIBUTES = {"clip-path", "mask", "filter", "marker-start", "marker-mid", "marker-end"}


def skipped_features(file: Path) -> set[str]:
    elements = list(ElementTree.parse(file).iter())
    tags = {element.tag.rpartition("}")[2] for element in elements}
    attributes = {name for element in elements for name in element.attrib}
    return (tags - DRAWN_SHAPES - DRAWN_PAINTS - NOT_MEANT_TO_SHOW) | (attributes & SKIPPED_ATTRIBUTES)


def test_no_drawing_uses_what_sdl_skips():
    found = {file: skipped_features(file) for file in assets.ROOT.rglob("*.svg")}
    assert found
    assert {file: features for file, features in found.items() if features} == {}


def test_skipped_features_are_noticed(tmp_path):
    file = tmp_path / "bad.svg"
    file.write_text('<svg xmlns="http://www.w3.org/2000/svg"><g clip-path="url(#a)"><text>Z</text></g></svg>')
    assert skipped_features(file) == {"text", "clip-path"}


@pytest.mark.parametrize("kind", ["crew", "weapons", "monsters"])
def test_every_piece_of_the_znutar_has_its_own_drawing(kind):
    drawings = {assets.path(f"{kind}/{piece}.svg").read_bytes() for piece in ZNUTAR[kind]}
    assert len(drawings) == len(ZNUTAR[kind])


def test_acid_green_is_kept_for_the_monsters():
    for folder in ("crew", "weapons", "parts"):
        for file in (assets.ROOT / folder).rglob("*.svg"):
            assert b"#8fe024" not in file.read_bytes(), file
    assert b"#8fe024" in assets.path("monsters/adult.svg").read_bytes()


def test_every_font_ships_with_its_licence():
    families = {file.name.partition("-")[0] for file in (assets.ROOT / "fonts").glob("*.ttf")}
    assert len(families) == 4
    for family in families:
        assert "SIL Open Font License" in (assets.ROOT / "fonts" / f"{family}-OFL.txt").read_text(encoding="utf-8")


def test_names_lists_one_folder_only():
    assert assets.names("dice") == ("1", "2", "3", "4", "5", "6")
    assert assets.names("parts") == ()


@pytest.mark.parametrize("name", ["crew/nobody.svg", "crew/../app.svg", "../pyproject.toml", ""])
def test_only_listed_files_are_found(name):
    with pytest.raises(FileNotFoundError, match="no asset"):
        assets.path(name)
