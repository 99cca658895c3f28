"""What a master may set."""

from dataclasses import asdict, dataclass, replace

from judge.contract import Json, Phrase, Usage
from judge.games.borderlands.reasons import phrase, refusal
from judge.reader import command_parser
from judge.reader.command_parser import Parsed

SEATS = ("Red", "Blue", "Green", "Yellow")
LONGEST_GAME = 99


@dataclass(frozen=True, slots=True)
class Options:
    players: int = 4
    table: bool = False
    sole: bool = False
    dice: bool = False
    last_round: int = 20
    sides_after: bool = False  # by post; at the table sides are always taken after the attack is named

    @property
    def seats(self) -> tuple[str, ...]:
        return SEATS[: self.players]

    def dump(self) -> Json:
        return asdict(self)

    def describe(self) -> dict[str, Phrase]:
        return {
            "players": phrase("option_players", players=self.players),
            "table": phrase("option_table" if self.table else "option_postal"),
            "sole": phrase("option_sole" if self.sole else "option_shared"),
            "dice": phrase("option_dice" if self.dice else "option_no_dice"),
            "last_round": phrase("option_last_round", round=self.last_round),
            "sides_after": phrase("option_sides_after" if self.sides_after or self.table else "option_sides_before"),
        }


def _setting(line: str) -> Parsed:
    return command_parser.parse(command_parser.tidy(line).lower().rstrip("."), "borderlands_settings") or Parsed("")


def last_round(line: str) -> int | None:
    setting = _setting(line)
    if setting.name != "last_round":
        return None
    number = str(setting.args[0])
    if not (number.isascii() and number.isdigit() and 1 <= int(number) <= LONGEST_GAME):
        raise refusal("bad_last_round", least=1, most=LONGEST_GAME)
    return int(number)


def _changed(options: Options, line: str) -> tuple[Options, str] | None:
    if round := last_round(line):
        return replace(options, last_round=round), "last_round"
    match _setting(line):
        case Parsed("players", (str(number),)):
            if number not in ("2", "3", "4"):
                raise refusal("bad_players")
            return replace(options, players=int(number)), "players"
        case Parsed("pace", (pace,)):
            if pace not in ("postal", "table"):
                raise refusal("bad_pace")
            return replace(options, table=pace == "table"), "table"
        case Parsed("victory", (victory,)):
            if victory not in ("shared", "sole"):
                raise refusal("bad_victory")
            return replace(options, sole=victory == "sole"), "sole"
        case Parsed("sides", (when,)):
            if when not in ("before", "after"):
                raise refusal("bad_sides")
            if when == "before" and options.table:
                raise refusal("sides_at_table")
            return replace(options, sides_after=when == "after"), "sides_after"
        case Parsed("dice", (no, switch)):
            return replace(options, dice=not no and switch != "off"), "dice"
    return None


def configure(options: Options, line: str) -> tuple[Options, Phrase] | None:
    if (change := _changed(options, line)) is None:
        return None
    options, name = change
    return options, phrase("option_set", option=options.describe()[name])


USAGE = (
    Usage("SET PLAYERS 3", phrase("usage_players")),
    Usage("SET PACE POSTAL|TABLE", phrase("usage_pace")),
    Usage("SET VICTORY SHARED|SOLE", phrase("usage_victory")),
    Usage("SET SIDES BEFORE|AFTER", phrase("usage_sides")),
    Usage("SET [NO]DICE", phrase("usage_dice")),
    Usage("SET LAST ROUND 15", phrase("usage_last_round")),
    Usage("PLACE 2 coal and horse in Alder", phrase("usage_place")),
    Usage("PLACE Red boat at reach 3", phrase("usage_place_boat")),
    Usage("TAKE weapon from Alder", phrase("usage_take")),
    Usage("TAKE [Red] boat from reach 3", phrase("usage_take_boat")),
    Usage("OWNER Red Alder", phrase("usage_owner")),
)
