import pytest

from tests.support.screens import TitleDriver


@pytest.fixture
def window():
    driver = TitleDriver()
    yield driver
    driver.app.close()
