"""The position as tables, and the score."""

from collections.abc import Iterator, Sequence

from judge.contract import Block, Heading, Paragraph, Standing, Table, Text
from judge.games.borderlands import chance
from judge.games.borderlands.board import Board
from judge.games.borderlands.orders import PartOfRound
from judge.games.borderlands.position import Position
from judge.games.borderlands.reasons import phrase
from judge.games.borderlands.state import State
from judge.games.borderlands.victory import Ground
from judge.games.borderlands.views.telling import heap


def standing(state: State) -> Standing:
    scores = {seat: state.position.cities(seat) for seat in state.seats}
    if state.ending is None:
        return Standing(scores, state.survivors, phrase("column_cities"))
    reason = phrase(f"won_{state.ending.ground}", winners=list(state.ending.winners))
    on_points = state.ending.ground is Ground.LAST_ROUND
    return Standing(scores, state.survivors, phrase("column_cities"), True, state.ending.winners, reason, on_points)


def shore(board: Board, name: str) -> str:
    reaches = board.shores[name]
    return "-".join(map(str, dict.fromkeys((reaches[0], reaches[-1])))) if reaches else ""


def borders(board: Board, names: Sequence[str]) -> Table:
    return Table(
        [phrase("column_region"), phrase("column_reaches"), phrase("column_borders")],
        [[name, shore(board, name), ", ".join(board.neighbours[name])] for name in names],
    )


def _holdings(position: Position, seat: str) -> Table:
    rows: list[list[Text]] = []
    for name in position.lands(seat):
        region = position.regions[name]
        source = [phrase("source", piece=region.source.value)] if region.source else []
        holds = phrase("list", items=source + heap(region.holds))
        rows.append([name, shore(position.board, name), str(region.strength), holds])
    for boat in (position.boats[number] for number in position.fleet(seat)):
        rows.append([phrase("row_boat"), str(boat.reach), str(boat.strength), phrase("list", items=heap(boat.holds))])
    return Table([phrase(f"column_{each}") for each in ("region", "reaches", "strength", "holds")], rows)


def _free(position: Position) -> Table:
    return Table(
        [phrase(f"column_{each}") for each in ("region", "source", "reaches", "borders")],
        [
            [name, phrase(f"name_{source}") if source else "", shore(position.board, name), ", ".join(neighbours)]
            for name in position.lands(None)
            for source, neighbours in [(position.regions[name].source, position.board.neighbours[name])]
        ],
    )


def _seed(state: State) -> Iterator[Block]:
    if state.seed is not None:
        yield Paragraph(phrase("seed_hash", hash=chance.digest(state.seed)))
        if state.ending:
            yield Paragraph(phrase("seed_shown", seed=state.seed))


def position(state: State) -> list[Block]:
    held = state.position
    scores = [
        [seat, *map(str, (held.cities(seat), len(held.lands(seat)), len(held.fleet(seat))))] for seat in state.seats
    ]
    blocks: list[Block] = [Table([phrase(f"column_{each}") for each in ("seat", "cities", "regions", "boats")], scores)]
    if state.stage is not PartOfRound.DRAFT and not state.ending:
        order = [seat for seat in state.turn_order if seat in state.survivors]
        blocks.append(Paragraph(phrase("round_facts", round=state.round, last=state.options.last_round, order=order)))
    blocks.append(Paragraph(phrase("what_a_reach_is")))
    for seat in state.seats:
        if held.alive(seat):
            blocks += [Heading(seat, minor=True), _holdings(held, seat)]
    if held.lands(None):
        blocks += [Heading(phrase("heading_free"), minor=True), _free(held)]
    return [*blocks, *_seed(state)]
