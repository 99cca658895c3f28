"""What a player may still do in a war turn."""

from dataclasses import dataclass, replace

from judge.games.borderlands.battle import Battle
from judge.games.borderlands.reasons import refusal

MOST_WINS = 2


@dataclass(frozen=True, slots=True)
class WarTurn:
    shipments: int = 0
    wins: int = 0
    repulsed: tuple[str | int, ...] = ()  # the prizes of lost battles

    def may_ship(self, cities: int) -> bool:
        return bool(self.wins) or (not self.repulsed and self.shipments < cities)

    def check_shipment(self, cities: int) -> None:
        if not self.may_ship(cities):
            raise refusal("shipment_after_defeat") if self.repulsed else refusal("shipments_spent", cities=cities)

    def check_battle(self, battle: Battle) -> None:
        if battle.prize in self.repulsed:
            raise refusal("attacked_before")

    def after_shipment(self) -> "WarTurn | None":
        """None once the turn is over: a shipment after a win takes the place of the second attack."""
        return None if self.wins else replace(self, shipments=self.shipments + 1)

    def after_battle(self, battle: Battle, won: bool) -> "WarTurn | None":
        if not won:
            return replace(self, repulsed=(*self.repulsed, battle.prize))
        return None if self.wins + 1 == MOST_WINS else replace(self, wins=self.wins + 1)
