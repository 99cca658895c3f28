"""Every random draw, from the seed, in a way that a player can repeat with `sha256sum`."""

from collections.abc import Iterable
from hashlib import sha256

from judge.games.borderlands.orders import PartOfRound
from judge.games.borderlands.pieces import Piece

SOURCES = (*[Piece.TIMBER] * 4, *[Piece.GOLD] * 3, *[Piece.HORSE] * 3, *[Piece.COAL] * 3, *[Piece.IRON] * 3)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def sources(seed: str, regions: Iterable[str]) -> dict[str, Piece]:
    return dict(zip(sorted(regions, key=lambda name: digest(f"{seed} {name}")), SOURCES, strict=False))


def die(seed: str, round: int, stage: PartOfRound) -> int:
    return int(digest(f"{seed} {round} {stage}"), 16) % 6 + 1
