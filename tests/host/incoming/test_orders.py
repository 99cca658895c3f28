"""Orders by mail: what is filed, and what the answer says."""

from datetime import timedelta

import pytest

from tests.support.club import RUNNERS


def quoted(mail):
    return "On Monday, the Judge <judge@judge.test> wrote:\n" + "".join(
        f"> {line}\n" for line in mail.text.splitlines()
    )


def test_the_answer_tells_each_line_the_orders_the_gaps_and_the_deadline(alpha):
    [answer] = alpha.send("France", "Hello!\nParis to Burgundy\nA Mar - Moscow")
    assert alpha.orders("France") == ["A PAR - BUR"]
    for words in (
        "The army in Paris moves to Burgundy",
        "NOT done: A Mar - Moscow",
        "A MAR",
        "F BRE",
        "Thu 9 Jan 2031, 12:01 UTC",
    ):
        assert words in answer
    assert max(map(len, answer.text.splitlines())) <= 72


def test_a_later_order_replaces_the_earlier_and_a_quoted_answer_restores_nothing(alpha):
    [answer] = alpha.send("France", "A Par - Bur\nF Bre - MAO")
    [second] = alpha.reply(answer, f"A Par - Pic\n\n{quoted(answer)}")
    assert alpha.orders("France") == ["A PAR - PIC", "F BRE - MAO"]
    assert "NOT done" not in second
    assert second["In-Reply-To"].endswith("@players.test>")


def test_an_order_edited_inside_the_quote_is_not_filed_and_the_answer_says_why(alpha):
    [answer] = alpha.send("France", "A Par - Bur")
    sent = alpha.reply(answer, quoted(answer).replace("A PAR - BUR", "A PAR - GAS"))
    assert alpha.orders("France") == ["A PAR - BUR"]
    assert "A PAR - GAS Not filed: you changed this inside the quoted mail" in sent


def test_quoting_any_of_our_mails_whole_raises_no_error(alpha):
    alpha.send("France", "A Par - Bur\nA Mar S A Par - Bur")
    [result] = alpha.pass_deadline().to("France")
    for mail in (result, alpha.send("France", "STATUS\nHELP diplomacy")[0]):
        [answer] = alpha.reply(mail, f"Thanks\n\n{quoted(mail)}")
        assert "NOT done" not in answer and alpha.orders("France") == []


def test_orders_above_signon_are_not_filed_and_the_answer_says_so(race):
    assert "above the SIGNON line" in race.write("Hare", "run 2\nSIGNON Halpha hare-sesame")
    assert race.orders("Hare") == []


def test_status_and_clear(race):
    race.send("Hare", "run 2\nPHASE L2\nrun 3")
    [status] = race.send("Hare", "STATUS")
    assert "run 2" in status and "Sent ahead for Lap 2: | run 3" in status
    race.send("Hare", "run 1\nCLEAR")
    assert race.orders("Hare") == []
    race.pass_deadline()
    assert race.orders("Hare") == []


def test_a_mail_that_was_overtaken_does_not_undo_the_later_one(alpha):
    first = alpha.signed("France", "A Par - Bur\nF Bre - MAO", date=alpha.now)
    alpha.send("France", "A Par - Pic")
    assert "got here first" in alpha.deliver(first)
    assert alpha.orders("France") == ["A PAR - PIC", "F BRE - MAO"]


def test_a_reply_is_later_than_what_it_answers_whatever_its_clock_says(race):
    [answer] = race.send("Hare", "run 1")
    race.reply(answer, "run 2", date=race.now - timedelta(hours=1))
    assert race.orders("Hare") == ["run 2"]


def test_a_date_in_the_future_blocks_no_later_order(race):
    race.send("Hare", "run 1", date=race.now + timedelta(days=300))
    race.send("Hare", "run 2")
    assert race.orders("Hare") == ["run 2"]


def test_a_late_mail_files_nothing_unless_it_shows_that_it_knows_the_new_step(race):
    before = race.deadline - timedelta(minutes=5)
    race.send("Snail", "run 1")
    result = race.pass_deadline().to("Hare")[0]
    assert "NOT filed or done for Lap 2" in race.send("Hare", "run 2\nREADY", date=before)
    assert "NOT filed" in race.send("Master", "PROCESS", date=before)
    assert (race.phase, race.orders("Hare")) == ("L2", [])
    race.reply(result, "run 3", date=before)
    race.send("Snail", "PHASE L2\nrun 1", date=before)
    assert (race.orders("Hare"), race.orders("Snail")) == (["run 3"], ["run 1"])


def test_a_rest_sent_ahead_costs_no_waiting(race):
    race.send("Hare", "run 3\nPHASE L1R\nrest")
    sent = race.pass_deadline()
    assert race.phase == "L2"
    assert "that you sent ahead were read" in sent.to("Hare")


def test_orders_for_a_phase_that_never_comes_are_dropped(race):
    race.send("Hare", "run 1\nPHASE L1R\nrest")
    race.pass_deadline()
    assert race.orders("Hare") == [] and "Sent ahead" not in race.send("Hare", "STATUS")


def test_a_result_does_not_show_the_orders_sent_ahead(race):
    race.send("Hare", "run 1\nPHASE L2\nrun 3")
    [result] = race.pass_deadline().to("Hare").saying("Results of")
    assert race.orders("Hare") == ["run 3"] and "run 3" not in result


@pytest.mark.parametrize("line", ["PHASE L1", "PHASE next time"])
def test_orders_below_a_refused_phase_are_not_filed_for_now(race, line):
    race.send("Snail", "run 1")
    race.pass_deadline()
    assert "below a PHASE or BECOME line that was refused" in race.send("Hare", f"{line}\nrun 2")
    assert race.orders("Hare") == []


def test_conditions_are_judged_as_their_phase_begins(alpha):
    ahead = "PHASE Fall 1901\nIF NOT French Army Spain\nA Mar - Pie\nELSE\nA Spa - Por\nENDIF"
    alpha.send("France", f"A Mar - Spa\n{ahead}")
    alpha.pass_deadline()
    assert alpha.orders("France") == ["A SPA - POR"]


def test_try_plays_made_up_orders_and_uses_none_on_file(alpha):
    alpha.send("Germany", "A Mun - Tyr")
    [answer] = alpha.send("France", "TRY\nA Par - Bur\nA Mun - Bur\nENDTRY\nF Bre - MAO")
    assert "A MUN - BUR" in answer and "bounce" in answer.text.lower() and "MUN - TYR" not in answer
    assert (alpha.orders("France"), alpha.phase) == (["F BRE - MAO"], "S1901M")


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("SET WIAT", "SET [NO]WAIT"),
        ("staus", "STATUS"),
        ("set pasword hunter22", "SET PASSWORD new"),
        ("RESING", "RESIGN"),
    ],
)
def test_a_mistyped_command_gets_the_nearest_right_one(race, line, nearest):
    sent = race.send("Hare", f"{line}\nrun 2")
    assert f"The nearest is: {nearest}" in sent and "hunter22" not in sent
    assert race.orders("Hare") == ["run 2"]


@pytest.mark.parametrize("line", ["WHOIS hare@players.test", "REGISTER", "set level expert", "SET NO PROXY"])
def test_an_old_judges_command_gets_one_line(race, line):
    assert "does not offer" in race.send("Hare", line)


@pytest.mark.parametrize(
    "line", ["Lisa", "Clear the way for Snail", "Help Snail into the lead", "Mapping it out", "Set sail!", "Ready?"]
)
def test_talk_is_no_command(race, line):
    [answer] = race.send("Hare", f"run 2\n{line}")
    assert "NOT done" not in answer and f"nothing was done: {line}" in answer


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("STATUS\n" * 101, "100 commands"),
        ("BROADCAST\nhi\nENDPRESS\n" * 21, "20 pieces"),
        ("SIGNON Halpha x\n" * 13, "12 times"),
    ],
)
def test_past_a_limit_nothing_is_done_and_the_limit_is_named(race, text, limit):
    sent = race.reply(race.latest("Hare"), f"run 2\n{text}")
    assert limit in sent.to("Hare") and sent.readers == ["Hare"] and race.orders("Hare") == []


def test_a_game_is_won_and_the_end_is_announced(race):
    while race.status == "playing":
        race.send("Hare", "run 2")
        race.send("Snail", "run 1")
        sent = race.send("Master", "PROCESS")
    assert race.show()["winners"] == ["Hare"]
    for runner in RUNNERS:
        [last] = sent.to(runner).saying("The game is over")
        assert "Hare crossed the line" in last and "Hare 10 100.0 100.0" in last
    assert "is over" in race.send("Snail", "READY")


@pytest.mark.parametrize("opening", ["", "~ the Judge, at dawn ~", "Judge <judge@judge.test>\n06/01/2031 13:00"])
def test_our_own_mail_is_never_read_as_orders_however_it_is_quoted(alpha, opening):
    [answer] = alpha.send("France", "A Par - Bur\nA Mar - Spa")
    sent = alpha.reply(answer, f"A Par - Pic\nPRESS TO G\nhello\n\n{opening}\n{answer.text}")
    assert alpha.orders("France") == ["A MAR - SPA", "A PAR - PIC"]
    assert "hello" in sent.to("Germany") and "MAR" not in sent.to("Germany")
    [answer] = alpha.send("France", "A Par - Bur")
    alpha.reply(answer, f"A Par - Gas\n\n{opening}\n{answer.text}")
    assert alpha.orders("France") == ["A MAR - SPA", "A PAR - GAS"]


@pytest.mark.parametrize("line", ["PAHSE L2", "phse L2", "PHASE", "BECOME Snail"])
def test_orders_below_a_mistyped_phase_do_not_replace_those_for_now(race, line):
    assert "not filed" in race.send("Hare", f"run 1\n{line}\nrun 2")
    assert race.orders("Hare") == ["run 1"]


@pytest.mark.parametrize("line", ["Phase one of my plan:", "Watch alpha closely", "Please", "Become my friend"])
def test_chat_that_starts_like_a_command_costs_no_orders(race, line):
    assert "NOT done" not in race.send("Hare", f"{line}\nrun 2")
    assert race.orders("Hare") == ["run 2"]


def test_orders_sent_ahead_stay_ahead_when_the_mail_signs_on_again(race):
    race.send("Hare", "PHASE L2\nrun 2\nJOIN alpha hare-sesame")
    assert race.orders("Hare") == []


def test_waiting_votes_and_orders_ahead_also_count_in_the_order_written(race):
    first = race.signed("Hare", "READY\nSET DRAW\nPHASE L2\nrun 1", date=race.now)
    race.send("Hare", "SET WAIT\nSET NODRAW\nPHASE L2\nrun 2")
    [answer] = race.deliver(first)
    assert "unless you send READY" in answer and "Your secret votes" not in answer
    race.pass_deadline()
    assert race.orders("Hare") == ["run 2"]


def test_orders_under_an_unreadable_if_are_refused_aloud(alpha):
    sent = alpha.send("France", "IF Atlantis sinks\nA Par - Bur\nELSE\nA Par - Pic\nENDIF")
    assert alpha.orders("France") == [] and "because the IF above it could not be read" in sent
