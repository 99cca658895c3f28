"""Where names and pieces go. Each has a place of its own, so none can hide another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from PIL import Image

from judge.contract import Labels
from judge.games.borderlands.picture import colours, sprites
from judge.games.borderlands.picture.shapes import shapes
from judge.games.borderlands.pieces import TOKENS, Piece
from judge.games.borderlands.position import Boat, Position, Region
from judge.games.borderlands.state import State
from judge.games.borderlands.victory import CITIES_TO_WIN
from judge.games.canvas import Point, Stamp, along, arrow, font, lettering

# The rows of a region, in pixels below its centre.
SOURCE_ROW, FORCES_ROW, NAME_ROW, TOKENS_ROW, TAG_ROW = -69, -32, 3, 37, 69
LEGEND_HEIGHT = 44  # below the drawing of the land
_STANDING = (Piece.CITY, Piece.HORSE, Piece.WEAPON)

_NAME_WIDTH = 100  # pixels


def row(images: Sequence[Image.Image], centre: Point, gap: float = 1) -> Iterator[Stamp]:
    left = centre[0] - (sum(image.width + gap for image in images) - gap) / 2
    for image in images:
        yield Stamp(image, (left + image.width / 2, centre[1]))
        left += image.width + gap


def contents(name: str, region: Region) -> Iterator[Stamp]:
    x, y = shapes().centres[name]
    forces = [sprites.piece(kind, 37) for kind in _STANDING if region.holds.number(kind)]
    if region.source:
        yield Stamp(sprites.source(region.source, 38 if forces else 52), (x, y + (SOURCE_ROW if forces else -44)))
    yield from row(forces, (x, y + FORCES_ROW))
    emblem = [sprites.emblem(region.owner, str(region.strength), 30)] if region.owner else []
    yield from row([*emblem, lettering(name, 28, colours.INK, "Bold")], (x, y + NAME_ROW), 3)
    heaps = [(kind, number) for kind in TOKENS if (number := region.holds.number(kind))]
    size = 25 if len(heaps) == len(TOKENS) else 30
    yield from row([sprites.tokens(kind, number, size) for kind, number in heaps], (x, y + TOKENS_ROW), 0)


def boxes(stamps: Iterable[Stamp]) -> tuple[tuple[int, int, int, int], ...]:
    return tuple(
        (*each.corner, each.corner[0] + each.sprite.width, each.corner[1] + each.sprite.height) for each in stamps
    )


def afloat(position: Position, reach: int) -> Iterator[Stamp]:
    boats = sorted((boat for boat in position.boats if boat.reach == reach), key=lambda boat: -boat.strength)
    return _reach(reach, boats)


def _reach(reach: int, boats: Sequence[Boat]) -> Iterator[Stamp]:
    """Two boats are drawn. Of more, the strongest is, with the number of the others."""
    line = shapes().reaches[reach]
    size = 44 if len(boats) == 1 else 32
    fleet = [sprites.boat(boat.owner, boat.strength, any(boat.holds[: len(TOKENS)]), size) for boat in boats[:2]]
    if len(boats) > 2:
        fleet[1] = sprites.buoy(f"+{len(boats) - 1}")
    shares = ((0.5,), (0.2, 0.6), (0.12, 0.45, 0.8))[len(fleet)]
    number = sprites.buoy(str(reach), 25 if len(fleet) > 1 else 29)
    return (Stamp(sprite, along(line, share)) for sprite, share in zip([number, *fleet], shares, strict=True))


def _tag(name: str, region: Region, sprite: Image.Image) -> Stamp:
    x, y = shapes().centres[name]
    return Stamp(sprite, (x, y + (TAG_ROW if region.holds.only(TOKENS).size else TOKENS_ROW + 3)))


def pieces(position: Position, tags: Mapping[str, Image.Image]) -> list[Stamp]:
    """Tags, and then what floats, give way where a crowded region reaches the river."""
    stamps = [stamp for name, each in position.regions.items() for stamp in contents(name, each)]
    loose = [_tag(name, position.regions[name], sprite) for name, sprite in tags.items()]
    for reach in position.board.reaches:
        loose += afloat(position, reach)
    for stamp in loose:
        stamps.append(stamp.clear_of(stamps, most=24))
    return stamps


def _legend(seat: str, labels: Labels) -> list[tuple[Image.Image, str]]:
    line, colour = ((0.0, 0.0), (38.0, 0.0)), colours.SEATS[seat]

    def pointer(fill: str, width: float, dashed: bool = False) -> Image.Image:
        sprite = arrow(line, fill, colours.PAPER if dashed else colours.INK, width, dashed).sprite
        return sprite.crop(sprite.getbbox())

    return [
        (sprites.emblem(seat, "4", 30), labels["strength"]),
        (sprites.boat(seat, 3, False, 36), labels["boat"]),
        (sprites.buoy("7"), labels["reach"]),
        (pointer(colour, 8), labels["attack"]),
        (pointer(colour, 4, dashed=True), labels["defeat"]),
        (pointer(colours.PAPER, 6), labels["shipment"]),
    ]


def _fitted(texts: list[str], size: int, room: int) -> int:
    """The size of letters, or a smaller one for a language whose words are longer."""
    return next((each for each in range(size, 14, -1) if sum(map(font(each).getlength, texts)) <= room), 14)


def margins(state: State, step: str, labels: Labels) -> Iterator[Stamp]:
    """The title, each seat's cities, and the key."""
    width, height = shapes().size
    title, label = lettering(labels["borderlands"], 36, colours.PAPER, "Bold"), lettering(step, 36, colours.MUTED)
    yield Stamp(title, (24 + title.width / 2, 36))
    yield Stamp(label, (width - 24 - label.width / 2, 36))
    for place, seat in enumerate(state.seats):
        cities = state.position.cities(seat)
        won = state.ending is not None and seat in state.ending.winners
        ink = colours.SEATS["Yellow"] if won else colours.PAPER
        score = lettering(f"{cities}/{CITIES_TO_WIN}", 30, ink)
        name = labels.get(seat, seat)
        parts = [
            sprites.emblem(seat, seat[0], 36),
            lettering(name, _fitted([name], 30, _NAME_WIDTH), ink),
            sprites.piece(Piece.CITY, 30),
            score,
        ]
        yield from row(parts, (12 + (width - 36) * (place + 0.5) / len(state.seats), height - 78), 6)
    key = [(sprites.source(Piece.GOLD, 34), "source"), *((sprites.key(kind), kind.value) for kind in Piece)]
    size = _fitted([f"{labels[word]}  " for _, word in key], 24, width - sum(sprite.width + 12 for sprite, _ in key))
    images = [image for sprite, word in key for image in (sprite, lettering(f"{labels[word]}  ", size, colours.MUTED))]
    yield from row(images, (width / 2, height - 28), 5)
    legend = _legend(state.seats[0], labels)
    images = [image for sprite, word in legend for image in (sprite, lettering(f"{word}   ", 24, colours.MUTED))]
    yield from row(images, (width / 2, height - 28 + LEGEND_HEIGHT), 5)
