"""What surrounds the map: its title, each power's count of centres, and a key to the symbols in use."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from judge.contract import Labels
from judge.games.canvas import Stamp, font
from judge.games.diplomacy.phases import Phase
from judge.games.diplomacy.picture import land, sprites, strokes
from judge.games.diplomacy.picture.colours import FOAM, INK, MUTED, PAPER, SEA, Livery
from judge.games.diplomacy.picture.strokes import Stroke

_SEASONS = ("spring", "spring", "fall", "fall", "winter")
_SYMBOLS = ("army", "fleet", "centre", "taken", "move", "failed", "support", "cut", "convoy", "hold", "void")
_AFTERMATH = ("dislodged", "retreat", "built", "lost")
_PLAIN = Livery("", "#8a97a3", PAPER, "plain")
_SCORE_WIDTH, _SCORE_HEIGHT, _KEY_HEIGHT = 164, 66, 50


@lru_cache(maxsize=512)
def _words(text: str, size: int, colour: str, bold: bool = False) -> Image.Image:
    face = font(size, "Bold" if bold else "Semibold")
    sprite = Image.new("RGBA", (round(face.getlength(text)) + 2, round(size * 1.4)), colour + "00")
    ImageDraw.Draw(sprite).text((1, size), text, colour, face, "ls")
    return sprite


def _from(left: float, middle: float, sprite: Image.Image) -> Stamp:
    return Stamp(sprite, (left + sprite.width / 2, middle))


def title(phase: Phase, caption: str, labels: Labels) -> list[Stamp]:
    caption = f"{labels['retreats']} · {caption}" if phase.is_retreat else caption
    return [
        _from(24, 44, _words(f"{labels[_SEASONS[phase.stage]]} {phase.year}", 50, PAPER, bold=True)),
        _from(26, 90, _words(caption[:40], 27, MUTED)),
    ]


def _rows(width: int, powers: int) -> int:
    return max(-(-powers // (width // _SCORE_WIDTH)), 1)


def height(width: int, powers: int) -> int:
    """Of all that lies below the map."""
    return _rows(width, powers) * _SCORE_HEIGHT + _KEY_HEIGHT + 14


@lru_cache(maxsize=256)
def _score(name: str, livery: Livery, score: int | None) -> Image.Image:
    """The power's army and its count, on its own cloth."""
    size = _SCORE_WIDTH - 6, _SCORE_HEIGHT - 8
    card, mask = land.cloth(livery, *size), Image.new("L", (2 * size[0], 2 * size[1]))
    Stamp(sprites.unit(livery, "A"), (27, 29)).onto(card)
    small = next((points for points in (22, 19, 16) if font(points).getlength(name) < 100), 13)
    _from(53, 14, _words(name, small, INK)).onto(card)
    _from(53, 40, sprites.star(livery.colour)).onto(card)
    _from(77, 39, _words("?" if score is None else str(score), 34, INK, bold=True)).onto(card)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 20, 110 if score == 0 else 255)
    card.putalpha(mask.reduce(2))
    return card


def scores(
    width: int, top: int, counts: Mapping[str, int | None], liveries: Mapping[str, Livery], labels: Labels
) -> Iterator[Stamp]:
    names = list(counts)
    across = -(-len(names) // _rows(width, len(names)))
    for place, name in enumerate(names):
        row, column = divmod(place, across)
        centre = width / 2 + (column - (across - 1) / 2) * _SCORE_WIDTH, top + 10 + (row + 0.5) * _SCORE_HEIGHT
        yield Stamp(_score(labels.get(name, name), liveries[name], counts[name]), centre)


@cache
def _sample(symbol: str) -> Image.Image:
    line, tip = [(4.0, 17.0), (42.0, 17.0)], (36, 17)
    drawn = {
        "move": strokes.arrow(line, 8),
        "failed": strokes.ribbon(line, 5),
        "support": [*strokes.dashes([line[0], tip], 4.5), strokes.dot(tip, 6)],
        "cut": strokes.dashes(line, 4.5),
        "retreat": [strokes.dot((7, 17), 3.5), strokes.dot((18, 17), 3.5), *strokes.arrow([(26, 17), (44, 17)], 5)],
    }
    if symbol not in drawn:
        return _sign(symbol)
    sprite = Image.new("RGB", (48, 34), SEA)
    Stroke(drawn[symbol], _PLAIN.colour, PAPER).onto(sprite)
    if symbol in ("failed", "cut"):
        Stamp(sprites.sign("cross", 22 if symbol == "failed" else 18), tip if symbol == "failed" else (23, 17)).onto(
            sprite
        )
    return sprite.convert("RGBA")


def _sign(symbol: str) -> Image.Image:
    match symbol:
        case "army" | "fleet":
            return sprites.unit(_PLAIN, "A" if symbol == "army" else "F", 32)
        case "centre" | "taken":
            return sprites.star(PAPER, symbol == "taken")
        case "convoy" | "hold":
            return sprites.halo(FOAM if symbol == "convoy" else PAPER, 30)
        case "dislodged":
            return sprites.dislodged(_PLAIN, "A")
        case "lost":
            return sprites.lost(_PLAIN, "A", 32)
    return sprites.sign("plus" if symbol == "built" else "void")


def key(width: int, bottom: int, used: Collection[str], labels: Labels) -> Iterator[Stamp]:
    """When the row is too long, the everyday symbols at its start give way."""
    shown = [symbol for symbol in (*_SYMBOLS, *_AFTERMATH) if symbol in used or symbol in _SYMBOLS[:3]]
    entries = [(_sample(name), _words(labels[name], 22, MUTED)) for name in shown]
    while (whole := sum(sample.width + word.width + 22 for sample, word in entries) - 18) > width - 20:
        entries = entries[1:]
    left, middle = (width - whole) / 2, bottom - _KEY_HEIGHT / 2 - 3
    for sample, word in entries:
        yield _from(left, middle, sample)
        yield _from(left + sample.width + 4, middle, word)
        left += sample.width + word.width + 22
