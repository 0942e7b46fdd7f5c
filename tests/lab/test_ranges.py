import pytest

from userinput.errors import InputError
from znutar.lab.ranges import settings_in


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("1 .. 2:0.5, 7, 7", ["1.0", "1.5", "2.0", "7"]),
        ("[{egg=1, baby=2}], [{egg=3},{egg=4}]", ["[{egg=1, baby=2}]", "[{egg=3},{egg=4}]"]),
        ("{con=14..15, dice=4}", ["{con=14, dice=4}", "{con=15, dice=4}"]),
        ("\"a, [1..2\", Bob's, Al's", ['"a, [1..2"', "Bob's", "Al's"]),
        ("../a.toml,v1..2", ["../a.toml", "v1..2"]),
    ],
)
def test_values_are_parted_only_by_their_own_commas(typed, values):
    assert settings_in([f"key={typed}"]) == [{"key": value} for value in values]


def test_ranges_within_a_table_count_towards_the_limit():
    with pytest.raises(InputError, match="limit of 400"):
        settings_in(["key={a=1..300, b=1..300, c=1..300, d=1..300}"])
