"""A state as JSON, and back."""

from dataclasses import replace

from judge.contract import Json
from judge.games.borderlands import notation
from judge.games.borderlands.battle import Battle
from judge.games.borderlands.board import Board, continent
from judge.games.borderlands.options import Options
from judge.games.borderlands.orders import Attack, Camp, PartOfRound
from judge.games.borderlands.pieces import Goods, Piece
from judge.games.borderlands.position import Boat, Position, Region
from judge.games.borderlands.state import State
from judge.games.borderlands.victory import Ending, Ground
from judge.games.borderlands.war import WarTurn

VERSION = 1


def dump_position(position: Position) -> Json:
    """In the form of a rule case."""
    regions = {
        name: {"owner": region.owner, "holds": region.holds.words()}
        | ({"source": region.source.value} if region.source else {})
        for name, region in position.regions.items()
    }
    boats = [{"owner": boat.owner, "reach": boat.reach, "holds": boat.holds.words()} for boat in position.boats]
    return {"regions": regions, "boats": boats}


def load_position(board: Board, data: Json) -> Position:
    regions = {
        name: Region(
            each.get("owner"),
            Goods.heap(each.get("holds") or ()),
            Piece(each["source"]) if each.get("source") else None,
        )
        for name, each in data["regions"].items()
    }
    boats = (
        Boat(each["owner"], each["reach"], Goods.heap(each.get("holds") or ())) for each in data.get("boats") or ()
    )
    return Position(board, regions, tuple(boats))


def _dump_battle(battle: Battle) -> Json:
    return {
        "attacker": battle.attacker,
        "defender": battle.defender,
        "order": str(battle.order),
        "prize": battle.prize,
        "landing": battle.landing,
        "let_by": list(battle.let_by),
        "declared": {seat: camp.value for seat, camp in battle.declared.items()},
    }


def _load_battle(data: Json) -> Battle:
    order = notation.read(data["order"])
    if not isinstance(order, Attack):
        raise ValueError(f"the stored battle holds {data['order']!r}, which is no attack")
    declared = {seat: Camp(camp) for seat, camp in data["declared"].items()}
    return Battle(
        data["attacker"], data["defender"], order, data["prize"], data["landing"], tuple(data["let_by"]), declared
    )


def dump(state: State) -> Json:
    announced = {seat: [*map(str, orders)] for seat, orders in state.announced.items()}
    return {
        "version": VERSION,
        "seed": state.seed,
        "last_round": state.options.last_round,  # the master may move it after the start
        "round": state.round,
        "stage": state.stage.value,
        "turn": state.turn,
        "war": [state.war.shipments, state.war.wins, list(state.war.repulsed)],
        "battle": state.battle and _dump_battle(state.battle),
        "asked_again": state.asked_again,
        "ending": state.ending and [list(state.ending.winners), state.ending.ground.value],
        **({"announced": announced} if announced else {}),
        **dump_position(state.position),
    }


def load(options: Options, data: Json) -> State:
    if data["version"] != VERSION:
        raise ValueError(f"this judge reads Borderlands games of version {VERSION}, not {data['version']}")
    shipments, wins, repulsed = data["war"]
    return State(
        options=replace(options, last_round=data["last_round"]),
        seats=options.seats,
        position=load_position(continent(), data),
        seed=data["seed"],
        round=data["round"],
        stage=PartOfRound(data["stage"]),
        turn=data["turn"],
        war=WarTurn(shipments, wins, tuple(repulsed)),
        battle=data["battle"] and _load_battle(data["battle"]),
        asked_again=data["asked_again"],
        ending=data["ending"] and Ending(tuple(data["ending"][0]), Ground(data["ending"][1])),
        announced={seat: tuple(notation.read_all(lines)) for seat, lines in data.get("announced", {}).items()},
    )
