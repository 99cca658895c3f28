import zlib

from sqlmodel import select

from judge.host.admin import erase_person
from judge.store.mails import Outbound
from tests.support.club import address


def test_erased_press_is_not_sent_and_stays_in_no_stored_answer(club):
    club.start("race", "SET ANNOUNCE list@players.test")
    club.send("Hare", "BROADCAST\nCarrots for all.\nENDPRESS")
    assert "Carrots" in club.write("Ann", "HISTORY alpha\nLIST alpha")
    for name, text in (
        ("Hare", "PRESS TO S\nLettuce."),
        ("Snail", "PRESS TO T\nSlime."),
        ("Tortoise", "HISTORY alpha"),
    ):
        club.judge.receive(club.signed(name, text), club.now)
    erase_person.erase(club.judge, address("Hare"), club.now)
    with club.judge.database.reading() as session:
        stored = b"".join(map(zlib.decompress, session.exec(select(Outbound.letter))))
    assert [word for word in (b"Carrots", b"Lettuce", b"hare@players") if word in stored] == []
    sent = club.collect()
    assert "Slime" in sent.to("Tortoise") and "History" in sent.to("Tortoise") and "from Hare" not in sent.to("Snail")
