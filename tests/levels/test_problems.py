from game.pieces import Stage
from userinput.errors import nearest


def test_the_nearest_name_is_plain_text_even_from_an_enum():
    assert nearest("adlt", Stage) == "; the nearest is 'adult'"
