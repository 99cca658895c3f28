from datetime import UTC, datetime, timedelta

import pytest

from tests.faults import script
from tests.faults.rig import rigged


@pytest.fixture
def rig(tmp_path, database_url):
    with rigged(tmp_path, database_url) as rig:
        yield rig


@pytest.fixture
def table(new_club):
    """A club in the rig's home, where `alpha` began a little while ago. Its mail so far went by no server."""
    club = new_club(now=(datetime.now(UTC) - timedelta(minutes=30)).isoformat())
    script.start(club, "alpha")
    return club
