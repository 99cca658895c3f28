"""Posts through a real Mailman 3."""

from tests.support.club import JUDGE, Club, Mail, Mails, address
from tests.support.embedded import Embedded, eventually
from tests.support.mailman import mailman
from tests.support.mailstack import LIST

WATCHER = address("Watcher")


def test_default_posts_pass_and_the_master_hears_of_one_that_is_held(tmp_path):
    club = Club(tmp_path / "home", pictures=True)
    club.start(setup=f"SET ANNOUNCE {LIST}")
    club.send("France", "A Par - Bur\nBROADCAST\n" + "Peace in our time.\n" * 2400 + "ENDPRESS")
    club.pass_deadline()
    unlimited = Club(tmp_path / "home", club.now.isoformat(), pictures=True, list_post_kb=0)
    [too_large] = unlimited.pass_deadline().to(LIST)

    with Embedded([JUDGE, WATCHER]) as servers, mailman(tmp_path / "list", servers.smtp_port, [JUDGE, WATCHER]) as post:
        for mail in (*club.all.to(LIST), too_large):
            post(JUDGE, mail.raw)
        eventually(lambda: len(servers.mails(JUDGE)) == 4 and len(servers.mails(WATCHER)) == 3, 120)
        passed, returned = Mails(Mail(WATCHER, raw) for raw in servers.mails(WATCHER)), servers.mails(JUDGE)

    assert "Results of Spring 1901" in passed and "Peace in our time" in passed
    [told] = unlimited.deliver(*returned)  # three copies of its own posts, and the notice
    assert told.to == address("Master") and f"{LIST} has held or refused a post" in told
    for judge in (club.judge, unlimited.judge):
        judge.close()
