import pytest

from tests.archive.pages import Pages
from tests.support import browser as browsers


@pytest.fixture(scope="module")
def browser():
    with browsers.chromium() as running:
        yield running


@pytest.fixture
def pages(club):
    """The archive of the test's judge, without pictures."""
    return Pages(club)


@pytest.fixture
def drawn(new_club):
    """A judge that draws, and its archive."""
    return Pages(new_club(pictures=True))
