"""What the judge is not sure of, it asks; and a YES does just what its mail showed."""

from datetime import timedelta

import pytest

from tests.support.club import JUDGE, address, password

LOOSE = "Paris trundles off to Burgundy"
POWERS = ["Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"]


def say(club, seat, words):
    return club.reply(club.latest(seat), words)


def test_a_proposal_waits_for_its_yes(alpha):
    [asked] = say(alpha, "France", LOOSE)
    assert "I think you mean" in asked and "A PAR - BUR" in asked and alpha.orders("France") == []
    assert "no clear answer" in say(alpha, "France", "OK what is this") and alpha.orders("France") == []
    say(alpha, "France", "Yes please\nF Bre - MAO")
    assert alpha.orders("France") == ["A PAR - BUR", "F BRE - MAO"]


def test_the_reminder_repeats_the_question_and_a_yes_to_it_counts(alpha):
    say(alpha, "France", LOOSE)
    alpha.now = alpha.deadline - timedelta(hours=2)
    [reminder] = alpha.wait(seconds=1).to("France")
    assert "still waits for your answer" in reminder
    alpha.reply(reminder, "yes")
    assert alpha.orders("France") == ["A PAR - BUR"]


def test_a_yes_does_only_what_its_own_mail_showed(alpha):
    before = alpha.latest("France")
    [first] = say(alpha, "France", LOOSE)
    say(alpha, "France", LOOSE.replace("Burgundy", "Picardy"))
    for mail in (before, first):
        assert "does not show my open question" in alpha.reply(mail, "yes") and alpha.orders("France") == []


def test_a_mail_that_proves_nothing_leaves_the_open_question_alone(alpha):
    [own] = say(alpha, "France", LOOSE)
    assert "anyone could have sent it" in alpha.write("France", "A Par - Gas\nRESIGN")
    alpha.reply(own, "yes")
    assert alpha.orders("France") == ["A PAR - BUR"] and alpha.player("France")


@pytest.mark.parametrize("closing", ["no", "A Par - Pic"])
def test_a_no_or_a_new_order_for_the_unit_closes_it(alpha, closing):
    [asked] = say(alpha, "France", LOOSE)
    assert "still waits" not in say(alpha, "France", closing)
    alpha.reply(asked, "yes")
    assert "A PAR - BUR" not in alpha.orders("France")


def test_a_proposal_is_never_played_and_its_writer_is_not_silent(alpha):
    [asked] = say(alpha, "France", LOOSE)
    assert "still waits" not in alpha.pass_deadline()
    alpha.reply(asked, "yes")
    assert "A PAR" in alpha.show()["units"]["France"] and alpha.orders("France") == []
    assert "100" in alpha.send("France", "RECORD") and "100" not in alpha.send("Italy", "RECORD")


@pytest.mark.parametrize("answer", ["2", "south coast"])
def test_a_choice_is_made_by_its_number(alpha, answer):
    alpha.send("France", "F Bre - MAO")
    alpha.pass_deadline()
    assert "Reply 2 to file it" in say(alpha, "France", "F MAO - Spa")
    say(alpha, "France", answer)
    assert alpha.orders("France") == ["F MAO - SPA/SC"]


def test_a_lookup_is_answered_at_once_and_names_its_command(alpha):
    for words in ("map please", "Could you send me the map?"):
        answer = say(alpha, "France", words)
        assert "write just MAP" in answer and "NOT done" not in answer


def test_orders_and_a_request_share_a_mail(alpha):
    say(alpha, "France", "A Par - Bur\nI'm away 3-10 March.")
    assert alpha.orders("France") == ["A PAR - BUR"]
    assert "3 Mar" in say(alpha, "France", "yes")


def test_a_guest_can_join_and_book_a_holiday_in_one_reply(club):
    club.create()
    [card] = club.send("Master", "INVITE ann@players.test").to("Ann")
    assert "SET ABSENCE 2031-03-03 TO 2031-03-10" in club.reply(card, "I'm in, but I'm away 3-10 March").to("Ann")
    assert club.show()["joined"] == [address("Ann")]


def test_a_message_is_shown_with_its_readers_before_it_goes(alpha):
    sent = say(alpha, "France", "Tell Germany that the swallow flies at dawn.\nF Bre - MAO")
    assert sent.readers == ["France"] and "Press from France to Germany" in sent
    [press] = say(alpha, "France", "yes").to("Germany")
    assert "The swallow flies at dawn." in press and "MAO" not in press


def test_undo_puts_back_the_last_mail_and_names_what_it_cannot(alpha):
    alpha.send("France", "A Par - Gas")
    alpha.send("France", "A Par - Pic\nREADY\nPRESS TO G\nHello\nENDPRESS")
    assert "cannot be recalled: PRESS" in say(alpha, "France", "oops, ignore that")
    assert alpha.orders("France") == ["A PAR - GAS"]


def test_undo_after_a_mail_that_failed_leaves_the_one_before(alpha):
    alpha.send("France", "A Par - Gas")
    alpha.send("France", "A Ber - Sil")
    assert "changed nothing" in say(alpha, "France", "UNDO") and alpha.orders("France") == ["A PAR - GAS"]


@pytest.mark.parametrize(("answer", "days", "heard"), [("Sure", 1, "deadline"), ("No, sorry", 0, "has said no")])
def test_a_plea_for_time_is_answered_by_the_master(alpha, answer, days, heard):
    deadline = alpha.deadline
    say(alpha, "France", "Can I have another day?")
    sent = say(alpha, "France", "yes")
    assert "comes from France" in sent.to("Master") and "France" not in sent.to("Italy")[0].text
    assert heard in alpha.reply(sent.to("Master")[0], answer).to("France")
    assert alpha.deadline == deadline + timedelta(days=days)


def test_the_players_can_grant_time_and_it_is_granted_once(alpha):
    deadline, sent = alpha.deadline, alpha.send("France", "VOTE EXTEND 2 days")
    for power in (power for power in POWERS if power != "France"):
        alpha.reply(sent.to(power)[0], "yes")
    alpha.reply(sent.to("Master")[0], "yes")
    assert alpha.deadline == deadline + timedelta(days=2)


def test_a_draw_vote_tells_no_one(alpha):
    sent = say(alpha, "France", "Let's call it a draw") + say(alpha, "France", "yes")
    assert set(sent.readers) == {"France"} and "secret votes" in sent


def test_what_is_not_understood_can_go_to_the_master(alpha):
    assert "pass your mail to the master" in say(alpha, "France", "My cousin would like to watch us, somehow")
    assert "My cousin" in say(alpha, "France", "yes").to("Master")
    assert "pass your mail" not in say(alpha, "France", "Thanks a lot!")


def test_a_master_who_plays_commands_by_reply(club):
    club.create("playing")
    club.send("Master", "FORCE BEGIN")
    deadline = club.deadline
    say(club, "Master", "Give them two more days")
    say(club, "Master", "yes")
    assert club.deadline == deadline + timedelta(days=2)
    say(club, "Master", "PAUSE")
    assert club.status == "paused"


def test_a_copied_mail_is_only_asked_about(alpha):
    headers = {"To": address("Germany"), "Cc": JUDGE}
    sent = alpha.reply(alpha.latest("France"), "Paris holds.", headers=headers)
    assert "only copied" in sent and sent.readers == ["France"] and alpha.orders("France") == []


def test_orders_for_another_game_are_not_filed_in_this_one(alpha):
    thread, alpha.game = alpha.latest("France"), "pub"
    alpha.start()
    sent = alpha.reply(thread, "For the pub game:\nA Par - Bur")
    alpha.reply(next(mail for mail in sent if "[pub]" in mail["Subject"]), "yes")
    assert alpha.orders("France") == ["A PAR - BUR"]
    alpha.game = "alpha"
    assert alpha.orders("France") == []


@pytest.mark.parametrize(
    ("answer", "orders", "read"), [("orders", ["A PAR - GAS"], False), ("send", [], True), ("yes", [], False)]
)
def test_orders_in_answer_to_press_are_held(alpha, answer, orders, read):
    [press] = alpha.send("Germany", "BROADCAST\nGood luck!\nENDPRESS").to("France")
    assert alpha.reply(press, "Hi,\nA Par - Gas\nThanks").readers == ["France"]
    assert bool(say(alpha, "France", answer).to("Italy")) is read and alpha.orders("France") == orders


def test_press_without_an_end_is_parted_from_the_orders_below_it(alpha):
    assert alpha.send("France", "PRESS TO G\nHello there, neighbour.\n\nMy orders:\nA Par - Gas").readers == ["France"]
    [press] = say(alpha, "France", "ORDERS").to("Germany")
    assert "neighbour" in press and "Gas" not in press and alpha.orders("France") == ["A PAR - GAS"]


@pytest.mark.parametrize("aside", ["Germany, just between us: a dagger.", "Bob only: a dagger."])
def test_an_aside_goes_to_one_reader(alpha, aside):
    [press] = alpha.send("Germany", "PRESS TO France, Italy\nShall we?\nENDPRESS").to("France")
    assert "Group press" in press["Subject"] and alpha.reply(press, aside).readers == ["France"]
    assert sorted(say(alpha, "France", "send").readers) == ["France", "Germany"]


def test_our_own_line_below_a_quote_is_no_order(alpha):
    [answer] = alpha.send("France", "A Par - Pic")
    ours = next(line.strip() for line in answer.text.splitlines() if "A PAR - PIC" in line)
    alpha.reply(answer, f"A Par - Gas\n\n> Orders on file:\n{ours}")
    assert alpha.orders("France") == ["A PAR - GAS"]


def test_the_placeholder_is_no_password(alpha):
    assert "only a placeholder" in alpha.send("France", "SET PASSWORD YOUR-PASSWORD")
    assert "on file" in alpha.write("France", f"SIGNON Falpha {password('France')}\nA Par H")


def test_easter_is_no_time_zone(alpha):
    deadline = alpha.deadline
    assert "NOT done" in alpha.send("Master", "SET DEADLINE Easter 18:00") and alpha.deadline == deadline


def test_a_turn_is_not_played_early_over_an_open_proposal(alpha):
    asked = say(alpha, "France", "A Par H\nF Bre H\nA Mar H\nREADY") + say(alpha, "France", LOOSE)
    for power in (power for power in POWERS if power != "France"):
        alpha.send(power, "All units hold\nREADY")
    alpha.wait(hours=2)
    assert alpha.phase == "S1901M"
    alpha.reply(asked[-1], "yes")
    alpha.wait(hours=2)
    assert "A BUR" in alpha.show()["units"]["France"]


def test_an_ok_to_a_later_mail_is_no_yes(alpha):
    say(alpha, "France", "Tell Germany that I mean to stab Italy.")
    say(alpha, "France", "A Par H")
    assert say(alpha, "France", "ok thanks").readers == ["France"]


def test_words_to_the_judge_in_a_reply_to_press_are_held(alpha):
    [press] = alpha.send("Germany", "PRESS TO E\nThe Channel?\nENDPRESS").to("England")
    assert alpha.reply(press, "Maybe next turn. Oh and judge, move London to North Sea").readers == ["England"]
    [sent] = say(alpha, "England", "orders").to("Germany")
    assert "next turn" in sent and "North Sea" not in sent and alpha.orders("England") == ["F LON - NTH"]


def test_a_message_ends_where_the_writers_own_moves_begin(alpha):
    say(alpha, "France", "Please tell Italy that I am a friend. My own moves: Marseilles to Piedmont.")
    [press] = say(alpha, "France", "yes").to("Italy")
    assert "Piedmont" not in press and alpha.orders("France") == ["A MAR - PIE"]


def test_a_move_told_to_another_player_is_not_filed(alpha):
    say(alpha, "France", "Tell Italy not to worry. Marseilles moves to Spain.")
    assert "Spain" in say(alpha, "France", "yes").to("Italy") and alpha.orders("France") == []


def test_a_player_can_be_called_by_name(alpha):
    alpha.send("Germany", "SET NAME Bob")
    assert "Press from France to Germany" in say(alpha, "France", "Can you tell Bob that Burgundy is only defensive")


def test_a_newcomer_can_ask_for_a_power(club):
    club.create()
    [card] = club.send("Master", "INVITE ann@players.test").to("Ann")
    assert "SET PREFERENCE France" in club.reply(card, "Yes! Can I be France?").to("Ann")


def test_a_short_order_beside_a_yes_is_filed_too(alpha):
    say(alpha, "France", LOOSE)
    say(alpha, "France", "Yes. Brest holds")
    assert alpha.orders("France") == ["A PAR - BUR", "F BRE H"]
