"""Who gets which power: first choices that do not collide, then the highest total preference."""

import random
from collections import Counter
from collections.abc import Sequence

Preference = Sequence[Sequence[str]]
"""Groups of equally wanted powers, best first."""


def _costs(preference: Preference, powers: Sequence[str]) -> list[int]:
    """A power's cost is how many are wanted more."""
    place: dict[str, int] = {}
    for group in preference:
        place |= dict.fromkeys((power for power in group if power not in place), len(place))
    return [place.get(power, len(place)) for power in powers]


def _cheapest(costs: Sequence[Sequence[int]], columns: int) -> dict[int, int]:
    """Each row's column. Rows are seated one by one, each along the cheapest chain of displacements."""
    holder: dict[int, int] = {}
    for row, own in enumerate(costs):
        price, came_from = list(own), dict[int, int]()
        improved = True
        while improved:
            improved = False
            for held, other in holder.items():
                for column in range(columns):
                    if (offer := price[held] - costs[other][held] + costs[other][column]) < price[column]:
                        price[column], came_from[column], improved = offer, held, True
        column = min((column for column in range(columns) if column not in holder), key=price.__getitem__)
        while column in came_from:
            holder[column] = holder[came_from[column]]
            column = came_from[column]
        holder[column] = row
    return {row: column for column, row in holder.items()}


def assign(preferences: Sequence[Preference], powers: Sequence[str], chance: random.Random) -> list[str]:
    """A power for each player, in the players' order. Chance settles ties."""
    wanted_first = Counter(power for preference in preferences if preference for power in preference[0])
    granted = {
        player: preference[0][0]
        for player, preference in enumerate(preferences)
        if preference and len(preference[0]) == 1 and wanted_first[preference[0][0]] == 1 and preference[0][0] in powers
    }
    waiting = [player for player in range(len(preferences)) if player not in granted]
    left = [power for power in powers if power not in granted.values()]
    chance.shuffle(waiting)
    chance.shuffle(left)
    chosen = _cheapest([_costs(preferences[player], left) for player in waiting], len(left))
    granted |= {waiting[row]: left[column] for row, column in chosen.items()}
    return [granted[player] for player in range(len(preferences))]
