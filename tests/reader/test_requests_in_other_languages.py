"""Plain requests and answers in Danish and Russian."""

from datetime import date

import pytest

from judge.host.parsing.free_text import Scene
from judge.reader import answers, requests

POWERS = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")


def asked(language: str, text: str, role: str = "player") -> list[str]:
    scene = Scene("diplomacy", POWERS, "France" if role == "player" else None, [role], language, date(2031, 1, 6))
    return [wish.command for each in scene.languages_of(text) for wish in requests.read(text, scene.writer(each))]


@pytest.mark.parametrize(
    ("language", "text", "command"),
    [
        ("da", "Kan du ikke lige sende mig kortet?", "MAP"),
        ("da", "Hvornår er der frist?", "STATUS"),
        ("da", "Jeg stemmer for remis.", "SET DRAW"),
        ("da", "Jeg stemmer ikke for remis.", "SET NODRAW"),
        ("da", "Jeg trækker mig fra spillet.", "RESIGN"),
        ("da", "Kør ikke runden før fristen.", "SET WAIT"),
        ("da", "Slet alle mine ordrer.", "CLEAR"),
        ("da", "Jeg er bortrejst fra d. 3. til d. 10. marts.", "SET ABSENCE 2031-03-03 TO 2031-03-10"),
        ("da", "Jeg er på ferie fra den 14. til den 20.", "SET ABSENCE 2031-01-14 TO 2031-01-20"),
        ("da", "Kan vi få to dage mere?", "VOTE EXTEND 48 hours"),
        ("da", "Skift fra dansk til engelsk, tak.", "SET LANGUAGE en"),
        ("da", "Vis fristerne i dansk tid.", "SET ZONE Europe/Copenhagen"),
        ("da", "Sig til England, at jeg er med på planen.", "PRESS TO England"),
        ("da", "Jeg har glemt min adgangskode.", "RESET PASSWORD"),
        ("ru", "Не могли бы вы прислать карту?", "MAP"),
        ("ru", "Когда дедлайн?", "STATUS"),
        ("ru", "Я за ничью.", "SET DRAW"),
        ("ru", "Я не согласен на ничью.", "SET NODRAW"),
        ("ru", "Я выхожу из игры.", "RESIGN"),
        ("ru", "Я ещё не готова.", "SET WAIT"),
        ("ru", "Отмени моё последнее письмо.", "UNDO"),
        ("ru", "Меня не будет с 3 по 10 марта.", "SET ABSENCE 2031-03-03 TO 2031-03-10"),
        ("ru", "Давайте продлим срок на сутки.", "VOTE EXTEND 24 hours"),
        ("ru", "Показывай время по Новосибирску.", "SET ZONE Asia/Novosibirsk"),
        ("ru", "Передай Англии и Турции, что я согласен.", "PRESS TO England, Turkey"),
        ("ru", "Англии передай: я за мир.", "PRESS TO England"),
        ("ru", "Всем: с Новым годом!", "BROADCAST"),
        ("ru", "Уезжаю с 3 февраля на неделю.", "SET ABSENCE 2031-02-03 TO 2031-02-09"),
        ("ru", "Send me the map, please.", "MAP"),
        ("ru", "Скажи всем: с Новым годом!", "BROADCAST"),
    ],
)
def test_a_players_request_is_read(language: str, text: str, command: str) -> None:
    assert asked(language, text) == [command]


@pytest.mark.parametrize(
    ("language", "text", "command"),
    [
        ("da", "Forlæng fristen med et døgn.", "EXTEND 24 hours"),
        ("da", "Flyt fristen til fredag kl. 20.", "SET DEADLINE 2031-01-10 20:00"),
        ("da", "Sæt spillet på pause.", "PAUSE"),
        ("da", "Smid Italien ud.", "EJECT Italy"),
        ("ru", "Перенеси дедлайн на пятницу, в 8 вечера.", "SET DEADLINE 2031-01-10 20:00"),
        ("ru", "Поставь игру на паузу.", "PAUSE"),
        ("ru", "Сними игру с паузы.", "RESUME"),
        ("ru", "Игру заверши.", "TERMINATE"),
    ],
)
def test_a_masters_request_is_read(language: str, text: str, command: str) -> None:
    assert asked(language, text, "master") == [command]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("da", "Jeg trækker mig ikke."),
        ("da", "Jeg giver ikke op."),
        ("da", "Jeg vil ikke have en pause, okay?"),
        ("da", "Slet ikke mine ordrer."),
        ("da", "Jeg vil ikke have, at du sletter mine ordrer."),
        ("da", "Sig ikke til England, at jeg angriber."),
        ("da", "Tyskland siger, at han stemmer for remis."),
        ("ru", "Я не сдаюсь."),
        ("ru", "Сдаться не хочу."),
        ("ru", "Приказы удалять не надо."),
        ("ru", "Не говори Англии, что я нападу."),
        ("ru", "Германия говорит, что согласна на ничью."),
    ],
)
def test_what_is_denied_or_reported_asks_for_nothing(language: str, text: str) -> None:
    assert asked(language, text) == []


@pytest.mark.parametrize(
    ("language", "text", "said"),
    [
        ("da", "Ja tak!", ["yes"]),
        ("da", "Det vil jeg meget gerne.", ["yes"]),
        ("da", "Jeg er med.", ["yes"]),
        ("da", "Jeg er ikke med.", ["no"]),
        ("da", "Jeg deltager desværre ikke.", ["no"]),
        ("da", "Ellers tak.", ["no"]),
        ("da", "Lyder sjovt, men jeg har ikke tid.", ["no"]),
        ("da", "Lyder sjovt. Hvornår starter det?", []),
        ("da", "Jeg er med i for mange spil allerede.", []),
        ("ru", "Я играю только в шахматы.", []),
        ("da", "Er jeg med?", []),
        ("da", "Ja, hvis Ole er med.", []),
        ("ru", "Да, конечно.", ["yes"]),
        ("ru", "Почему бы и нет!", ["yes"]),
        ("ru", "С удовольствием сыграю.", ["yes"]),
        ("ru", "Да нет, спасибо.", ["no"]),
        ("ru", "Я не играю.", ["no"]),
        ("ru", "Я бы с радостью, но не смогу.", ["no"]),
        ("ru", "Да я вообще не умею в это играть.", []),
        ("ru", "Да кто вы такие", []),
        ("ru", "А когда начало?", []),
    ],
)
def test_only_a_clear_yes_takes_an_invitation(language: str, text: str, said: list[str]) -> None:
    assert answers.read(text, language, careful=False) == said
