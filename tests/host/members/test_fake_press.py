"""FAKE forges the readers that press shows, and nothing else."""

import pytest


@pytest.fixture
def game(club):
    club.start(setup="SET FAKE")
    return club


def press(club, line):
    return club.send("France", f"{line}\nLet us talk.\nENDPRESS")


@pytest.mark.parametrize(
    ("line", "readers", "heading"),
    [
        ("PRESS TO E FAKE BROADCAST", "England", "Broadcast from France"),
        ("press to England fake", "England", "Broadcast from France"),
        ("PRESS FAKE BROADCAST TO eg", "England Germany", "Broadcast from France"),
        ("PRESS TO EG FAKE TO England", "England Germany", "Press from France to England"),
        ("PRESS TO E FAKE PARTIAL TO ER", "England", "Press from France to England and Russia"),
        ("BROADCAST FAKE TO E", "Austria England Germany Italy Russia Turkey", "Press from France to England"),
        ("PRESS TO E NOFAKE", "England", "Press from France to England"),
    ],
)
def test_the_real_readers_are_shown_the_fake_list(game, line, readers, heading):
    sent = press(game, line)
    assert [name for name in sent.readers if name != "France"] == readers.split()
    assert heading in sent.to("England") and "faked" not in sent.to("England")
    assert ("really went to" in sent.to("France")) == ("NOFAKE" not in line)
    assert "Let us talk" not in game.write("Stranger", "HISTORY alpha")
    assert heading in game.send("England", "HISTORY PRESS")


def test_a_fake_broadcast_reads_like_a_real_one(game):
    [fake], [real] = (press(game, line).to("England") for line in ("PRESS TO E FAKE BROADCAST", "BROADCAST"))
    assert (fake["Subject"], fake.text, fake.html) == (real["Subject"], real.text, real.html)


def test_an_answer_goes_to_the_readers_that_were_shown(game):
    [got] = press(game, "PRESS TO England, Germany FAKE TO England, Russia").to("England")
    assert game.reply(got, "Gladly.").readers == ["England", "France", "Russia"]
    [got] = press(game, "PRESS TO England FAKE BROADCAST").to("England")
    assert "Broadcast from England" in game.reply(got, "Hear, hear.").to("Turkey")


@pytest.mark.parametrize(
    ("setup", "line", "why"),
    [
        ("", "PRESS TO E FAKE BROADCAST", "no fake press"),
        ("SET FAKE", "PRESS TO Master FAKE BROADCAST", "cannot be faked"),
        ("SET FAKE", "PRESS FAKE BROADCAST", "Name the real readers"),
        ("SET FAKE", "PRESS TO E FAKE FROM G", "Name the real readers"),
        ("SET FAKE\nSET NO PARTIAL", "PRESS TO E FAKE BROADCAST", "only broadcasts"),
    ],
)
def test_what_cannot_be_faked_goes_to_no_one(club, setup, line, why):
    club.start(setup=setup)
    sent = press(club, line)
    assert sent.readers == ["France"] and why in sent
