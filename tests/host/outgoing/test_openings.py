"""Mail that is read at a glance: what comes first, what the subject says, and that nothing is said twice."""

import re

import pytest

from tests.support.club import POWERS, address


def opening(mail):
    return " ".join(mail.text.partition("\n====")[0].split())


def lines(mail):
    return [line for line in mail.text.splitlines() if re.search(r"\w", line)]


def play(club, **orders):
    for power, text in orders.items():
        club.send(power, text)
    return club.send("Master", "PROCESS")


def test_a_receipt_for_three_orders_is_ten_lines_with_its_link(new_club):
    club = new_club(archive_url="https://judge.example.org")
    club.start()
    text = "PHASE S1901M\nCLEAR\nParis to Burgundy\nMarseilles supports Paris to Burgundy\nF BRE - MAO\nSET WAIT"
    [receipt] = club.send("France", text)
    assert receipt["Subject"] == "[alpha] Your orders are on file: deadline Thu 9 Jan"
    assert opening(receipt).startswith("Your orders are complete. Deadline: Thu 9 Jan 2031")
    assert len(lines(receipt)) <= 10 and receipt.text.count("F BRE - MAO") == 1


def test_a_refusal_comes_first(alpha):
    [answer] = alpha.send("France", "A PAR - MOS\nF BRE H")
    assert opening(answer).startswith("! Part of your mail was NOT done") and "NOT done" in answer["Subject"]
    assert "Reply with the rest of your orders by Thu 9 Jan" in opening(answer)


def test_a_result_opens_with_the_outcome_and_task_and_tells_each_order_once(alpha):
    sent = play(alpha, France="A PAR - BUR\nA MAR - SPA", Germany="A MUN - BUR", Italy="A ROM - APU")
    [result] = sent.to("France")
    assert result["Subject"] == "[alpha] Spring 1901 results: orders due Thu 9 Jan"
    assert "1 of the 2 orders for your side worked. Reply with your orders for Fall 1901 by Thu" in opening(result)
    places = [result.text.index(order) for order in ("A PAR - BUR", "A MUN - BUR", "Next:", "A ROM - APU")]
    assert places == sorted(places) and result.text.count("- BUR") == 2 and len(lines(result)) < 65

    assert "A MUN - BUR To Burgundy. Failed." in sent.to("Turkey")

    sent = play(alpha)
    assert "You took Spain." in opening(sent.to("France")[0])
    assert "You have nothing to order" in opening(sent.to("England")[0])
    assert sent.to("England")[0]["Subject"] == "[alpha] Fall 1901 results: nothing to order"


def test_each_former_owner_of_a_centre_has_a_sentence(alpha):
    play(alpha, Germany="A MUN - BUR", France="A MAR - SPA")
    result = play(alpha, Germany="A BUR - MAR\nF KIE - HOL").to("Germany")
    assert "Centres Germany takes Holland. Germany takes Marseilles from France. Germany now has 5 centres." in result


def test_a_bounce_names_the_unit_that_kept_the_province(alpha):
    sent = play(alpha, Austria="A VIE - TRI", Italy="A VEN - TRI")
    assert "in Vienna, 1 against 1. The Austrian fleet in Trieste kept the province." in sent.to("Italy")


def test_a_reminder_offers_no_line_that_would_undo_an_order(alpha):
    alpha.send("France", "A MAR - SPA")
    [reminder] = alpha.wait(hours=50).to("France")
    assert "A MAR - SPA" in reminder and "A PAR H" in reminder and "A MAR H" not in reminder


@pytest.mark.parametrize("terms", ["SET FRIENDLY", "SET MOVE GRACE 12", "SET NO NMR"])
def test_a_late_player_gets_one_mail(club, terms):
    club.start("race", terms)
    club.send("Hare", "run 1")
    sent = club.pass_deadline()
    assert [len(sent.to(name)) for name in ("Hare", "Snail")] == [1, 1]
    assert "Reply with your orders" in opening(sent.to("Snail")[0])


def test_the_caretakers_orders_are_not_called_the_players_and_news_rides_with_the_result(club):
    club.start("", "SET CARETAKER")
    for _ in range(2):
        club.send("Italy", "A ROM H")
        [result] = club.pass_deadline().to("France")
    assert "You sent no orders, so the computer ordered for you." in opening(result)
    assert "What the computer ordered for France" in result and "France has missed two moves" in result


def test_news_is_its_own_subject(race):
    [news] = race.send("Master", "PAUSE").to("Hare")
    assert news["Subject"] == "[alpha] The master has paused the game: no deadline runs"


def test_press_shows_the_deadline_but_asks_for_no_orders(race):
    [press] = race.send("Hare", "PRESS TO Snail\nHello.\nENDPRESS").to("Snail")
    assert "Deadline for Lap 1" in opening(press) and "Reply with" not in press
    assert press["Subject"] == "[alpha] Press from Hare"


def test_a_players_mail_about_a_game_refers_to_one_root_that_is_theirs_alone(alpha):
    alpha.reply(alpha.latest("France"), "A PAR H")
    alpha.pass_deadline()
    roots = {power: {mail["References"].split()[0] for mail in alpha.all.to(power)} for power in POWERS}
    assert all(len(root) == 1 for root in roots.values()) and len(set().union(*roots.values())) == len(POWERS)


@pytest.mark.parametrize(("words", "name"), [("", "Diplomacy"), ("borderlands", "Borderlands")])
def test_an_invitation_is_plain(club, words, name):
    club.create(words)
    [card] = club.send("Master", f"INVITE {address('Pal')}").to("Pal")
    assert name in card["Subject"] and name in opening(card) and "Reply YES to join" in opening(card)
    assert "You have 3 days for a turn, and a whole game may take about" in card and len(lines(card)) <= 7
    [welcome] = club.reply(card, "yes").to("Pal")
    assert "SET PREFERENCE" in welcome and not re.search("white|excuse|step", welcome.text)
    assert ("Retreats" in welcome) == (name == "Diplomacy")


def test_the_last_to_join_is_not_asked_for_a_preference(club):
    club.create("race")
    club.join("Hare", "Tortoise")
    assert "SET PREFERENCE" not in club.write("Snail", "SIGNON ?alpha slow-sesame") and club.status == "playing"


def test_a_template_that_knows_only_paragraphs_still_shows_the_opening(new_club):
    club = new_club()
    folder = club.settings.home / "mailtemplates"
    (folder / "letter.txt").write_text('{% for b in blocks if b.kind == "paragraph" %}{{ b.text }}\n{% endfor %}')
    assert club.start("race").to("Hare")[-1].text.startswith("The game alpha has started. You are Hare.\nReply with")
