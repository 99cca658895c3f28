"""The undisturbed run: games played with no fault and every mail in order. It fixes what the players will write."""

from dataclasses import dataclass, replace
from unittest.mock import patch

from sqlmodel import select

from judge.host.core import passwords
from judge.store import games, queries
from tests.support.club import POWERS, Club, password

HOURS_A_STEP = 240
PLAYERS = {  # who holds each seat
    "standard": {power: power for power in POWERS},
    "borderlands": dict(zip(("Red", "Blue", "Green", "Yellow"), POWERS, strict=False)),
}
ASKS_A_QUESTION = "Austria"  # in the first game, after its last step
WANT_MAPS = ("England", "Blue")
_TERMS = [f"SET {pace} NEXT {HOURS_A_STEP} DELAY {HOURS_A_STEP}" for pace in ("MOVE", "RETREAT", "ADJUST")]


@dataclass(frozen=True)
class Step:
    orders: dict  # for each power, the texts of its mails: a later one supersedes an earlier
    results: dict  # for each address, the subject of its result


@dataclass(frozen=True)
class Script:
    name: str
    variant: str
    seed: str
    openings: dict  # for each address, the subject of the mail that starts the game
    steps: list
    history: list
    position: dict


def creation(name, variant="standard"):
    return "\n".join([f"CREATE ?{name} {password('Master')} {variant}", "SET NOHTML", *_TERMS])


def joining(name, seat):
    return f"SIGNON ?{name} {password(seat)}\nSET PREFERENCE {seat}\nSET {'' if seat in WANT_MAPS else 'NO'}HTML"


def sow(judge, name, seed):
    """Borderlands draws its board from the game's seed, so both runs must have the same."""
    with judge.database.writing() as session:
        queries.game_named(session, name).seed = seed


def start(club, name, variant="standard", seed="fixed"):
    club.game = name
    club.write("Master", creation(name, variant))
    sow(club.judge, name, seed)
    return club.deliver(*(club.letter(player, joining(name, seat)) for seat, player in PLAYERS[variant].items()))


def history(judge, name):
    """Every stored step, not only those that stand: its number, its phase and the orders played."""
    with judge.database.reading() as session:
        game = queries.game_named(session, name)
        rows = session.exec(select(games.Step).where(games.Step.game_id == game.id).order_by("id"))
        return [(row.number, row.phase, {power: sorted(said) for power, said in row.orders.items()}) for row in rows]


def position(judge, name):
    keys = ("status", "phase", "units", "dislodged", "centers", "regions", "boats")
    return {key: (judge.show(name) or {}).get(key) for key in keys}


def undisturbed(home, name, variant, steps, random):
    seed = str(random.random())
    with patch.object(passwords, "COST", 4):
        club = Club(home)
        started = start(club, name, variant, seed)
        played = [_step(club, PLAYERS[variant], random) for _ in range(steps)]
    openings = {mail.to: mail["Subject"] for mail in started if "has started" in mail["Subject"]}
    script = Script(name, variant, seed, openings, played, history(club.judge, name), position(club.judge, name))
    club.judge.close()
    assert len(script.history) == steps and len(openings) == len(PLAYERS[variant]) + 1
    return script


def _step(club, players, random):
    with club.judge.database.reading() as session:
        game = queries.game_named(session, club.game)
    rules = club.judge.registry[game.kind]
    state = rules.load(game.options, game.state)
    orders = {}
    for power in rules.prompt(state).seats:
        moods = [replace(state, seed=str(random.random())) for _ in range(random.choice((1, 2)))]
        orders[power] = ["\n".join(rules.suggest(mood, power)) or "pass" for mood in moods]
        for text in orders[power]:
            club.send(power, text, sender=players[power])
    return Step(orders, {mail.to: mail["Subject"] for mail in club.pass_deadline().saying("Results of")})
