import pytest

from tests.support.window import PlayDriver


@pytest.fixture
def game():
    driver = PlayDriver()
    yield driver
    driver.app.close()
