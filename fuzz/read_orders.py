"""Coverage-guided fuzzing of the command and order readers: `python -m fuzz.read_orders CORPUS -max_total_time=120`.

Any text gets verdicts that can be put into words, what is filed reads back as itself, and a YES raises no new question.
"""

import sys
from datetime import date

import atheris

with atheris.instrument_imports(
    include=["judge.games", "judge.reader", "judge.host.parsing.mail_statements", "judge.host.parsing.near_commands"]
):
    import judge.games.borderlands.filing
    import judge.games.diplomacy.reading.mail  # noqa: F401
    from judge.contract import Reading, Refusal
    from judge.games.borderlands.game import Borderlands
    from judge.games.diplomacy.game import Diplomacy
    from judge.host.parsing import free_text, mail_statements
    from judge.host.parsing.free_text import Scene
    from judge.mail.reading import incoming
    from judge.reader import answers, command_parser
    from judge.wording import Phrasebook

WORDS = Phrasebook().words
ROLES, TODAY = ("player", "master"), date(2031, 1, 6)


def positions():
    """The first steps of each game, as its computer players play them."""
    for rules, seat in ((Diplomacy(), "France"), (Borderlands(), "Red")):
        state = rules.start(rules.options(rules.variants()[0]), "seed")
        for _ in range(6):
            yield rules, state, seat
            state = rules.resolve(state, {s: rules.suggest(state, s) for s in rules.prompt(state).seats}).state


POSITIONS = list(positions())


def one_input(data):
    mail = incoming.read(b"From: a@b.test\n\n" + data)
    try:
        mail_statements.read(mail.parts, mail_statements.Answered(True, lambda: ""))
    except Refusal as refusal:
        assert WORDS(refusal.reason)
    rules, state, seat = POSITIONS[len(data) % len(POSITIONS)]
    amendment = rules.amend(state, seat, (), data.decode("utf-8", "replace"))
    assert all(WORDS(note) for verdict in amendment.verdicts for note in verdict.notes)
    assert sorted(rules.amend(state, seat, (), "\n".join(amendment.orders)).orders) == sorted(amendment.orders)
    text, scene = (
        data.decode("utf-8", "replace"),
        Scene(rules.name, tuple(rules.standing(state).scores), seat, ROLES, "en", TODAY),
    )
    answers.read(text, choices=("1", "send"))
    for wish in free_text.read(text, amendment.verdicts, scene).wishes:
        assert wish.command == "RESET PASSWORD" or command_parser.parse(wish.command), wish
    proposed = [order for each in amendment.verdicts if each.reading is Reading.PROPOSED for order in each.orders]
    confirmed = rules.amend(state, seat, amendment.orders, "\n".join(proposed))
    assert all(each.reading is not Reading.PROPOSED for each in confirmed.verdicts), proposed


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
