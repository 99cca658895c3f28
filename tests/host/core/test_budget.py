"""The limits on a mail do not multiply."""

from sqlmodel import func, select

from judge.store.mails import Inbound

TALK = "All quiet on every front today.\n"


def test_too_much_text_is_refused_whole_and_the_longest_press_still_goes_with_orders(race):
    press = f"BROADCAST\n{TALK * 1500}ENDPRESS\n"
    [answer] = race.reply(race.latest("Hare"), f"run 2\n{press * 2}")
    assert "too much at once" in answer and race.orders("Hare") == []
    assert "All quiet" in race.send("Hare", f"run 2\n{press}").to("Snail") and race.orders("Hare") == ["run 2"]


def test_a_mail_that_would_send_too_much_does_nothing(alpha):
    [answer] = alpha.send("Master", "PROCESS\n" * 95)
    assert "too much mail" in answer and alpha.phase == "S1901M"
    alpha.send("Master", "PROCESS\nPROCESS")
    assert alpha.phase == "S1902M"


def test_a_stranger_gets_a_small_answer(race):
    for _ in range(3):
        race.send("Hare", f"BROADCAST\n{TALK * 1500}ENDPRESS")
    [answer] = race.write("Ann", "HISTORY alpha\n" * 10)
    assert "All quiet" in answer and "left out" in answer and "older broadcasts" in answer and len(answer.raw) < 300_000


def test_only_the_start_of_a_strangers_mail_is_kept(club):
    club.write("Ann", "".join(f"{hash(str(number))}\n" for number in range(15_000)))
    with club.judge.database.reading() as session:
        assert 0 < session.exec(select(func.length(Inbound.raw))).one() < 17_000


def test_text_that_looks_quoted_counts_inside_press(race):
    [answer] = race.send("Hare", f"BROADCAST\nFrom: a@b.test\nTo: c@d.test\n{TALK * 1400}ENDPRESS\n" * 3)
    assert "too much at once" in answer
