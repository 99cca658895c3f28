import pytest

from tests.support.embedded import Embedded
from tests.support.mailstack import USERS, MailStack


@pytest.fixture(scope="session")
def running_stack():
    users = [*USERS, *(f"spare{number}@judge.test" for number in range(40))]
    with MailStack(users, password='se"c\\ret/#1') as stack:
        stack.spare = iter(users[len(USERS) :])
        yield stack


@pytest.fixture
def stack(running_stack, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(running_stack.certificate))
    return running_stack


@pytest.fixture
def embedded():
    with Embedded(USERS) as servers:
        servers.spare = iter(USERS)
        yield servers


@pytest.fixture(params=["stack", "embedded"])
def servers(request):
    """Each kind of server in turn. `next(servers.spare)` is a user with an empty mailbox."""
    return request.getfixturevalue(request.param)
