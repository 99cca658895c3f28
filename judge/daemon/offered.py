"""The games that this judge offers. The host knows none of them by name."""

from judge.config import Settings
from judge.contract import Registry
from judge.games.borderlands.game import Borderlands
from judge.games.diplomacy.game import Diplomacy


def registry(settings: Settings) -> Registry:
    return {"diplomacy": Diplomacy(settings.home / "boards"), "borderlands": Borderlands()}
