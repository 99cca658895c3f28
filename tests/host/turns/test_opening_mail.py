"""No step runs out on players who have not heard of it."""

from datetime import timedelta

import pytest

from judge.host.admin import maintenance
from tests.support.club import JUDGE, address

CAP = "554 the provider's limit"


def silently(club, **span):
    """Time passes, and nothing is sent."""
    club.now += timedelta(**span)
    club.judge.advance(club.now)


def attempt(club, fail, only=None):
    """The server fails every mail, or one reader's."""
    while claimed := club.judge.outgoing(club.now, 100):
        for mail in claimed:
            if only is None or mail.recipient == address(only):
                fail(mail)
            else:
                club.judge.sent([mail], club.now)


@pytest.fixture
def lap_two(race):
    """Its opening mail is still in the outbox."""
    race.send("Hare", "run 1")
    silently(race, days=3, minutes=1)
    assert race.phase == "L2"
    return race


@pytest.mark.parametrize("trouble", ["down", "capped", "capped for one", "refusing all"])
def test_a_steps_time_runs_from_when_its_mail_has_gone(lap_two, trouble):
    club, judge = lap_two, lap_two.judge
    for _ in range(2):
        if trouble == "refusing all":
            attempt(club, lambda mail: judge.refused(mail, club.now, "554 no", permanent=False))
        elif trouble != "down":
            attempt(club, lambda mail: judge.capped(mail, club.now, CAP), "Snail" if "one" in trouble else None)
        silently(club, days=4)
    assert club.phase == "L2" and judge.next_due() > club.now
    sent = club.collect()
    assert club.deadline == club.now + timedelta(days=3)
    assert sent.saying("could not send its mail in time").readers == ["Hare", "Master", "Snail", "Tortoise"]
    assert "Results of Lap 2" in club.pass_deadline()


@pytest.mark.parametrize("permanent", [True, False])
def test_one_dead_address_holds_up_no_one(lap_two, permanent):
    club, due = lap_two, lap_two.deadline
    attempt(club, lambda mail: club.judge.refused(mail, club.now, "no such user", permanent=permanent), "Snail")
    silently(club, days=2)
    assert club.deadline == due and "could not send" not in club.collect()
    assert "Results of Lap 2" in club.pass_deadline()


def test_a_short_delay_moves_nothing(lap_two):
    due = lap_two.deadline
    assert "could not send" not in lap_two.wait(hours=2) and lap_two.deadline == due


def test_a_cap_never_gives_mail_up_and_status_names_it(lap_two):
    club = lap_two
    for _ in range(130):
        attempt(club, lambda mail: club.judge.capped(mail, club.now, CAP))
        club.now += timedelta(hours=1)
    assert f"mail cannot be sent. {CAP}" in maintenance.health(club.judge, club.now).problems
    assert len(club.collect().saying("Results of Lap 1")) == 4


def test_mail_that_gmail_sends_back_for_its_limit_goes_again_and_blames_no_one(lap_two):
    club = lap_two

    def send_back(mails):
        head = f"From: mailer-daemon@googlemail.com\nTo: {JUDGE}\nSubject: Delivery Status Notification (Failure)\n"
        text = "You have reached a limit for sending mail. Your message was not sent."
        about = [f"In-Reply-To: {mail['Message-ID']}\nReceived: {club.now}\n" for mail in mails]
        return club.deliver(*(f"{head}{thread}\n{text}\n".encode() for thread in about))

    results = club.collect()
    assert not send_back(results)
    for _ in range(2):
        again = club.wait(days=2)
        assert [mail["Message-ID"] for mail in again] == [mail["Message-ID"] for mail in results]
        assert not send_back(again)
    assert len(club.wait(hours=2)) == 4
    assert "could not send its mail in time" in club.wait(minutes=10) and club.phase == "L2"
    assert "cannot be delivered" not in club.all
