"""The daemon as a process, while its servers fall silent, refuse, or go away."""

import itertools
import re
from datetime import timedelta

import pytest

from judge.host.admin import maintenance
from tests.faults import script
from tests.faults.rig import rigged
from tests.support.club import POWERS, Club, address
from tests.support.embedded import eventually


def test_a_connection_that_goes_silent_is_noticed_and_replaced(rig, table):
    rig.command.environment["JUDGE_POLL_SECONDS"] = "3600"  # so that only IDLE can bring the news
    with rig.command.daemon():
        rig.people.answer_to(rig.send("France", "A PAR - BUR"))
        eventually(lambda: rig.imap.connections >= 2)
        rig.imap.silence()
        assert "A PAR - PIC" in rig.people.answer_to(rig.send("France", "A PAR - PIC"))
        eventually(lambda: rig.imap.connections >= 4)  # either may be replaced first
    assert "No answer in time from the IMAP server" in rig.command.log


def test_no_deadline_passes_while_the_mailbox_cannot_be_read(rig, table):
    def failures():
        return rig.command.log.count("Trying again in")

    with rig.command.daemon():
        rig.people.answer_to(rig.send("Italy", "A VEN - TYR"))
        rig.imap.cards = itertools.repeat("IMAP cut")
        rig.send("France", "A PAR - BUR")
        rig.clock.move(timedelta(hours=5 * script.HOURS_A_STEP))
        so_far = failures()
        eventually(lambda: failures() >= so_far + 2)
        assert rig.command("tick")[0] == 1 and table.phase == "S1901M"
        rig.imap.calm()
        eventually(lambda: table.phase != "S1901M")
        rig.people.answer_to(rig.send("Italy", "STATUS"))
    assert rig.command("tick")[0] == 0 and table.phase == "F1901M" and "A BUR" in table.show()["units"]["France"]
    assert table.deadline > rig.clock() + timedelta(hours=script.HOURS_A_STEP - 1)


def test_a_reminder_that_is_due_does_not_let_a_deadline_pass_unread(race):
    race.send("Hare", "run 1")
    read_until, now = race.deadline - timedelta(minutes=1), race.deadline + timedelta(minutes=1)
    race.judge.advance(now, read_until=read_until)
    assert race.phase == "L1"
    race.judge.advance(now, read_until=now)
    assert race.phase == "L2"


def test_mail_given_up_is_listed_told_to_the_master_and_arrives_after_a_retry(rig, table):
    rig.smtp.cards = iter(["SMTP 5xx to the recipient"])
    letter = rig.send("France", "A PAR - BUR")
    rig.command.environment |= {"JUDGE_IMAP_TIMEOUT": "60", "JUDGE_SMTP_TIMEOUT": "60"}
    assert rig.command("tick")[0] == 0
    [told] = rig.stack.wait_for(address("Master"))
    assert b"(france@players.test) cannot be delivered" in told and not rig.stack.mails(address("France"))
    [number] = re.findall(r"(?m)^(\d+) .* france@players.test .*550", rig.command("failed")[1])
    rig.command("failed", "--retry", number)
    assert "A PAR - BUR" in rig.people.answer_to(letter) and rig.command("failed")[1] == "none\n"


def test_a_mail_at_which_the_server_hangs_up_holds_up_no_other(rig, table):
    rig.command.environment |= {"JUDGE_IMAP_TIMEOUT": "60", "JUDGE_SMTP_TIMEOUT": "60"}
    rig.smtp.choking_on = address("France").encode()
    first, second = rig.send("France", "STATUS"), rig.send("Italy", "STATUS")
    assert [rig.command("tick")[0], rig.command("tick")[0]] == [1, 0]
    rig.people.answer_to(second)
    rig.smtp.choking_on = None
    rig.clock.move(timedelta(hours=1))
    rig.command("tick")
    rig.people.answer_to(first)


def test_sigterm_in_the_middle_of_work_loses_nothing_and_repeats_nothing(rig, table):
    rig.command.environment |= {"JUDGE_IMAP_TIMEOUT": "60", "JUDGE_SMTP_TIMEOUT": "60"}
    letters = [rig.send(power, f"STATUS\nRound {number}.") for number in range(6) for power in POWERS]
    for work in (": taken", " sent to ", ": taken"):
        before = rig.command.log.count(work)
        with rig.command.daemon():
            eventually(lambda work=work, before=before: rig.command.log.count(work) > min(before, len(letters) - 1))
    assert rig.command.log.count("stopped") == 3
    assert rig.command("tick")[0] == 0  # on the same clock: no mail may be left claimed
    for letter in letters:
        rig.people.answer_to(letter)
    assert len(rig.people.mails) == len(letters)


def test_the_database_goes_away_and_comes_back(tmp_path, postgres):
    url = postgres.new_database()
    with rigged(tmp_path, url) as rig:
        club = Club(rig.settings.home, now=(rig.clock() - timedelta(hours=1)).isoformat(), database_url=url)
        script.start(club, "alpha")
        with rig.command.daemon():
            postgres.stop()
            try:
                letter = rig.send("France", "A PAR - BUR")
                eventually(lambda: rig.command.log.count("the database cannot be used") >= 2)
                status, said = rig.command("tick")
                assert status == 1 and said.startswith("judge: the database cannot be used") and said.count("\n") == 1
            finally:
                postgres.start()
            assert "A PAR - BUR" in rig.people.answer_to(letter)
        assert club.orders("France") == ["A PAR - BUR"] and not maintenance.quarantined(club.judge)
        club.judge.close()


@pytest.mark.parametrize("protocol", ["imap", "smtp"])
def test_a_wrong_host_password_or_certificate_gets_one_clear_line(rig, table, protocol):
    command, good = rig.command, rig.command.environment | rig.stack.environment()
    good |= {"JUDGE_IMAP_TIMEOUT": "60", "JUDGE_SMTP_TIMEOUT": "60", "JUDGE_IMAP_URL": ""}
    name = f"JUDGE_{protocol.upper()}_URL"
    url = rig.stack.environment()[name]
    wrong = {
        "Nothing listens at": {name: url.replace("@127.0.0.1", "@127.0.0.2")},
        "refused the login": {name: url.replace(":secret@", ":hunter2@")},
        "is not trusted": {name: url, "SSL_CERT_FILE": "/dev/null"},
    }
    if protocol == "smtp":
        table.judge.receive(table.signed("France", "STATUS"), table.now)
    for words, change in wrong.items():
        command.environment = good | change
        status, said = command("tick")
        assert status == 1 and words in said and f"{protocol}_url" in said and said.count("\n") == 1
        with command.daemon():
            eventually(lambda said=said: f"ERROR {said.removeprefix('judge: ').strip()} Trying again" in command.log)
    assert "hunter2" not in command.log
