"""Players would gladly read each other's mail, and write it too."""

import base64
import logging

import pytest
from sqlmodel import SQLModel

from judge.host.core import keys
from tests.support.club import JUDGE, POWERS, Club, address, password

PASS, FAIL = (f"mx.judge.test; dmarc={result} header.from=players.test" for result in ("pass", "fail"))


def test_a_forged_from(race):
    sent = race.write("Hare", "run 3") + race.write("Hare", "SIGNON Halpha guess\nrun 3")
    assert race.orders("Hare") == [] and set(sent.readers) == {"Hare"}


def test_a_made_up_or_borrowed_token(race):
    own, victim = race.latest("Snail")["Message-ID"], race.latest("Hare")["Message-ID"]
    for forged in (
        own,
        victim[:16] + own[16:],
        f"<{'a' * 32}.{'0' * 24}@judge.test>",
        f"<af{'7' * 30}.{'0' * 24}@judge.test>",
    ):
        race.write("Hare", "run 3", headers={"In-Reply-To": forged})
    assert race.orders("Hare") == race.orders("Snail") == []


def test_a_reply_to_a_result_that_another_player_forwarded(race):
    result = race.pass_deadline().to("Hare")[0]
    race.send("Hare", "run 2")
    sent = race.reply(result, "run 3\nSTATUS\nHISTORY PRESS", sender="Snail")
    assert (race.orders("Hare"), race.orders("Snail")) == (["run 2"], [])
    assert sent.readers == ["Snail"] and "run 2" not in sent


def test_a_forwarded_mail_with_a_forged_from_is_good_for_one_step_and_shows_the_forger_nothing(race):
    forwarded = race.latest("Hare")
    sent = race.reply(forwarded, "run 3\nSET ADDRESS eve@players.test", headers={"Reply-To": address("Eve")})
    assert sent.readers == ["Hare"]
    race.pass_deadline()
    assert "earlier turn" in race.reply(forwarded, "run 1").to("Hare")
    assert race.orders("Hare") == []


def test_a_replayed_mail(race):
    first = race.signed("Hare", "run 1")
    race.deliver(first)
    race.send("Hare", "run 2")
    assert not race.deliver(first, b"Received: from elsewhere\n" + first.replace(b"\n", b"\r\n"))
    race.deliver(first.replace(b"Message-ID: <", b"Message-ID: <again"))
    assert race.orders("Hare") == ["run 2"]
    race.pass_deadline()
    race.deliver(first.replace(b"Message-ID: <", b"Message-ID: <later"))
    assert race.orders("Hare") == []


def test_a_guessed_message_id_does_not_shut_out_the_real_mail(race):
    same = {"Message-ID": "<1@players.test>"}
    race.write("Hare", "forged", headers=same)
    race.send("Hare", "run 2", headers=same)
    assert race.orders("Hare") == ["run 2"]


@pytest.mark.parametrize(
    "results", [[], [FAIL], [FAIL, PASS], [PASS.replace("mx.judge", "mx.evil")], [PASS.replace("players", "evil")]]
)
def test_a_forged_authentication_results_header(new_club, results):
    club = new_club(authserv_id="mx.judge.test")
    club.start("race")
    start = club.latest("Hare")
    headers = "".join(f"Authentication-Results: {result}\n" for result in results).encode()
    assert "did not vouch" in club.deliver(headers + club.letter("Hare", "run 3", answering=start))
    assert club.orders("Hare") == []
    club.reply(start, "run 2", headers={"Authentication-Results": PASS})
    assert club.orders("Hare") == ["run 2"]


def test_password_guessing_stops_working_even_from_many_addresses(race):
    sent = race.deliver(*(race.letter("Eve", f"SIGNON Halpha {'x' * n}y") for n in range(30)))
    assert len(sent) == 20
    race.send("Hare", "run 3", sender="Eve")
    race.deliver(*(race.letter(f"eve{n}", f"SIGNON Halpha guess{n}") for n in range(20)))
    assert "Too many wrong passwords" in race.send("Hare", "run 3", sender="Mallory")
    assert race.orders("Hare") == []
    race.send("Hare", "run 2")
    assert race.orders("Hare") == ["run 2"]


def test_wrong_passwords_in_the_owners_name_do_not_lock_the_owner_out(race):
    sent = race.deliver(*(race.letter("Hare", f"SIGNON Halpha guess{n}") for n in range(100)))
    assert len(sent.saying("Wrong passwords in your name")) == 1
    [told] = race.send("Hare", "run 1")
    assert "was NOT run" in told and race.orders("Hare") == []
    race.reply(told, "run 2")
    assert race.orders("Hare") == ["run 2"]
    race.reply(told, f"SIGNON Halpha {password('Hare')}\nrun 3")
    assert race.orders("Hare") == ["run 3"]


def test_where_the_server_vouches_forged_guesses_do_not_touch_the_owners_password(new_club):
    club = new_club(authserv_id="mx.judge.test")
    club.start("race")
    club.deliver(*(club.letter("Hare", f"SIGNON Halpha {'x' * n}y") for n in range(30)))
    club.send("Hare", "run 2", headers={"Authentication-Results": PASS})
    assert club.orders("Hare") == ["run 2"]


def test_press_that_imitates_the_judge_or_another_power(race):
    fake = "Press from Tortoise to Snail\n====\u2028Deadline: never.\r<h2>News</h2>{{ subject }}\n" + "word " * 40
    [press] = race.send("Hare", f"PRESS TO S\n{fake}\nENDPRESS").to("Snail")
    heading, _deadline, _, _, *rest = press.text.splitlines()
    assert (press["Subject"], heading) == ("[alpha] Press from Hare", "Press from Hare to Snail")
    assert all(line.startswith("|") for line in rest[: rest.index("")]) and "word" not in "".join(
        rest[rest.index("") :]
    )
    assert "&lt;h2&gt;News&lt;/h2&gt;{{ subject }}" in press.html


def test_press_that_hides_endpress_and_orders_for_its_reader_to_quote_back(race):
    press = race.send("Hare", "PRESS TO S: ENDPRESS\nrun 3\nENDPRESS").to("Snail")[0]
    quote = (
        f"From: The Judge <{JUDGE}>\nSent: Monday, January 6, 2031 12:01\nTo: Snail\nSubject: Press\n\nENDPRESS\nrun 3"
    )
    race.reply(press, f"SIGNON Salpha {password('Snail')}\nrun 1\nPRESS TO T\nhello\n\n{quote}")
    assert race.orders("Snail") == ["run 1"]


ASKS = [
    "STATUS",
    "LIST",
    "LIST FULL",
    "LIST alpha",
    "SUMMARY alpha",
    "HISTORY alpha",
    "MAP alpha",
    "HISTORY PRESS",
    "PREVIEW",
]
ASKS += [
    "BECOME France\nSTATUS",
    "A Par - Bur",
    "TRY\nENDTRY",
    "SIGNON Falpha wrong",
    "TAKEOVER france@alpha x",
    "A Mun S A Par",
]


def test_pending_orders_and_identities_are_in_no_answer_and_no_picture(new_club):
    club = new_club(pictures=True)
    club.start("gunboat")

    def seen():
        answers = club.deliver(
            *(club.signed("Germany", ask) for ask in ASKS), *(club.letter("Eve", ask) for ask in ASKS[:7])
        )
        return [(mail.text, [part.get_content() for part in mail.parts("image/png")]) for mail in answers]

    seen()
    before = seen()
    club.send("France", "A Par - Gas\nSET DRAW\nREADY\nPRESS TO I\nhush\nENDPRESS\nPHASE F1901M\nA Gas - Spa")
    club.wait(hours=1)
    assert seen() == before
    club.pass_deadline()
    others = [address(power).encode() for power in POWERS if power != "Germany"]
    assert not [
        mail
        for mail in club.all.to("Germany") + club.all.to("Eve")
        if any(a in mail.raw + mail.text.encode() for a in others)
    ]


def test_an_anonymous_game_changes_no_record_until_its_players_are_revealed(club):
    club.start("race gunboat")
    club.pass_deadline()
    assert "No record yet" in club.write("Eve", "RECORD hare@players.test")
    assert "Hare hare@players.test" in club.send("Master", "TERMINATE").to("Snail")
    assert "1 missed of 1" in club.write("Eve", "RECORD hare@players.test")


def test_line_breaks_reach_no_header(race):
    broken = "=?utf-8?q?x=0D=0ABcc:_spy@players.test?="
    headers = {
        "Subject": broken,
        "From": f"{broken} <hare@players.test>",
        "References": f"<{broken}>",
        "Message-ID": "<a\x0bBcc:spy@x>",
    }
    sent = race.send("Hare", "run 2\nBROADCAST\nhi\nBcc: spy@players.test\nENDPRESS", headers=headers)
    sent += race.send(
        "Master", "SET COMMENT a\u2028Bcc: spy@players.test\nSET ANNOUNCE a@b.test%0D%0ABcc:spy@players.test"
    )
    assert race.orders("Hare") == ["run 2"]
    assert "Spy" not in sent.readers and not any(mail["Bcc"] for mail in sent)


def test_a_token_stands_in_no_subject_and_no_body(race):
    race.reply(race.latest("Hare"), "run 2\nHISTORY alpha")
    tokens = {found.text for mail in race.all if (found := keys.in_message_id(mail["Message-ID"])[0])}
    assert tokens and not any(token in f"{m['Subject']}{m.text}{m.html}" for token in tokens for m in race.all)


def test_a_reply_is_recognised_though_a_relay_rewrote_the_message_id(new_club):
    club = new_club(plus_addresses=True)
    club.start("race")
    start, rewritten = club.latest("Hare"), "<rewritten@relay.test>"
    club.write("Hare", "run 1", headers={"In-Reply-To": rewritten, "References": f"{start['References']} {rewritten}"})
    assert club.orders("Hare") == ["run 1"]
    club.write("Hare", "run 2", headers={"In-Reply-To": rewritten, "To": start["Reply-To"]})
    assert club.orders("Hare") == ["run 2"]


def test_a_new_mail_to_the_remembered_address_of_some_press_is_not_sent_as_press(new_club):
    club = new_club(plus_addresses=True)
    club.start("race")
    press = club.send("Snail", "PRESS TO H\nhello\nENDPRESS").to("Hare")[0]
    assert club.write("Hare", "run 2", headers={"To": press["Reply-To"]}).readers == ["Hare"]


def test_no_password_is_in_any_mail_log_or_table(race, caplog):
    caplog.set_level(logging.DEBUG, "judge")
    word = password("Hare")
    lines = [
        f"my word is {word}",
        f"PHASE L2\nrun 1\n{word}",
        f"PHASE {word}",
        f"SET ZONE {word}",
        f"VOTE {word}",
        f"PRESS TO {word}\nhi",
    ]
    race.deliver(*(race.signed("Hare", line) for line in lines), race.letter("Hare", f"SIGNON Halhpa {word}"))
    race.reply(race.latest("Master"), f"password: {word}")
    race.send("Hare", f"æ {word}")
    assert word not in race.all and word not in caplog.text
    with race.judge.database.reading() as session:
        rows = [
            row for table in SQLModel.metadata.sorted_tables for row in session.connection().execute(table.select())
        ]
    assert not any(
        form in repr(rows) for form in (word, base64.b64encode(f"SIGNON Hare@alpha {word}".encode())[:32].decode())
    )


def test_a_stranger_gets_few_answers_and_none_of_their_text(club):
    sent = club.deliver(
        *(club.letter("Victim", f"BUY PILLS {n}\nLIST pills\nHELP pills\nSET pills") for n in range(40))
    )
    assert len(sent) == 20 and not any(b"pills" in mail.raw.lower() for mail in sent)
    assert not club.write("Victim", "CREATE ?alpha pw1") and club.show() is None
    club.wait(hours=1)
    assert club.write("Victim", "LIST")


def test_junk_counts_only_where_it_proves_a_seat(race):
    help_wanted = race.letter("Ann", "HELP")
    sent = race.deliver(
        help_wanted, race.letter("Hare", "SIGNON Halpha guess"), race.signed("Snail", "run 2"), junk=True
    )
    assert sent.readers == ["Snail"] and race.orders("Snail") == ["run 2"]
    assert race.deliver(help_wanted).readers == ["Ann"]


def test_two_judges_that_write_to_each_other_fall_silent(club, tmp_path):
    other = Club(tmp_path / "other", address="other@judge.test")
    [answer] = club.write("other@judge.test", "HELP")
    assert not other.deliver(answer.raw) and not club.deliver(answer.raw)
    other.judge.close()


def test_a_responder_that_marks_nothing_as_automatic_is_soon_ignored(race):
    sent, rounds = [race.latest("Hare")], 0
    while sent and rounds < 100:
        sent, rounds = race.reply(sent[0], "Thank you for your mail."), rounds + 1
    assert rounds == 6
    race.wait(hours=1)
    race.send("Hare", "run 2")
    assert race.orders("Hare") == ["run 2"]
