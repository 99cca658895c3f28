"""What a playing master or a writer of press cannot do to the others."""

from tests.support.club import RUNNERS, address


def test_a_playing_gunboat_master_learns_no_ones_seat_by_inviting_them(club):
    club.create("race gunboat playing", "SET PREFERENCE Hare")
    club.join(*RUNNERS[1:])
    club.send("Master", "EJECT Snail")
    answers = set()
    for name in ("Snail", "Stranger", "Tortoise"):
        sent = club.send("Master", f"INVITE {address(name)}")
        answers.add(sent.to("Master")[0].text.replace(address(name), "").translate({10: None, 32: None}))
        if name != "Tortoise":
            club.send("Master", "EJECT Snail")
    assert len(answers) == 1
    assert not club.reply(sent.to("Tortoise")[0], "Yes").to("Master")
    assert club.player("Snail") is None and club.player("Tortoise") == address("Tortoise")


def test_press_carries_no_direction_override_or_escape(race):
    [press] = race.send("Hare", "PRESS TO S\na\u202eb\u2067c\x1b[2J\x9b31m שלום\nENDPRESS").to("Snail")
    assert "abc[2J31m שלום" in press.text and "abc[2J31m שלום" in press.html
