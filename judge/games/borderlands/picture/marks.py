"""Orders and events as arrows, which go under the pieces, and tags, which have a place of their own."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from PIL import Image

from judge.contract import Labels
from judge.games.borderlands import notation, river
from judge.games.borderlands.events import Event, Fought, total
from judge.games.borderlands.orders import Attack, Build, Carry, Claim, Give, Order, Ride, Rider, Sail, Stable, Work
from judge.games.borderlands.picture import sprites
from judge.games.borderlands.picture.colours import INK, PAPER, SEATS
from judge.games.borderlands.picture.shapes import border, shapes, towards
from judge.games.borderlands.pieces import Piece
from judge.games.borderlands.position import Position
from judge.games.canvas import Point, Stamp, along, arrow


def _thrust(line: tuple[Point, ...], seat: str, lost: bool) -> Stamp:
    return arrow(line, SEATS[seat], INK, 4, dashed=True) if lost else arrow(line, SEATS[seat], INK, 10)


class Marks:
    def __init__(self, position: Position, labels: Labels) -> None:
        self.position, self.board, self.labels = position, position.board, labels
        self.arrows: list[Stamp] = []
        self.tags: dict[str, Image.Image] = {}

    def _hop(self, start: str, end: str, seat: str | None, lost: bool = False) -> None:
        """A short arrow over a border: a seat's for an attack, and a pale one beside it for a shipment."""
        if not self.board.adjacent(start, end):
            return
        wet = bool(set(self.board.shores[start]) & set(self.board.shores[end]))
        crossing = along(border(start, end), (0.78 if wet else 0.68) if seat else 0.25)
        (x, y), (to_x, to_y) = shapes().centres[start], shapes().centres[end]
        ahead = (crossing[0] + to_x - x, crossing[1] + to_y - y)
        line = (towards(crossing, ahead, -22), towards(crossing, ahead, 30))
        self.arrows.append(_thrust(line, seat, lost) if seat else arrow(line, PAPER, INK, 6))

    def _bank(self, reach: int, name: str, seat: str, lost: bool, landing: bool) -> None:
        """From a boat to its bank, or from a bank to a boat."""
        water, centre = along(shapes().reaches[reach], 0.6), shapes().centres[name]
        ends: tuple[Point, ...] = (towards(water, centre, 14), towards(water, centre, 50))
        self.arrows.append(_thrust(ends if landing else ends[::-1], seat, lost))

    def _voyage(self, start: int, end: int) -> None:
        for one, other in pairwise(river.route(start, end)):
            lines = [shapes().reaches[reach][:: 1 if start < end else -1] for reach in (one, other)]
            self.arrows.append(arrow((along(lines[0], 0.76), lines[0][-1], along(lines[1], 0.3)), PAPER, INK, 5))

    def _strike(self, place: str | int, target: str | int, seat: str, lost: bool = False) -> None:
        if isinstance(place, str) and isinstance(target, str):
            self._hop(place, target, seat, lost)
        elif isinstance(place, str) and isinstance(target, int):
            self._bank(target, place, seat, lost, landing=False)
        elif isinstance(place, int) and isinstance(target, str):
            self._bank(place, target, seat, lost, landing=True)

    def _bring(self, order: Attack, seat: str, ways: Iterable[str]) -> None:
        target, bringing = order.target, order.bringing
        if isinstance(bringing, Rider) and isinstance(target, str):
            middles = [] if self.board.adjacent(bringing.region, target) else list(ways)
            middle = [name for name in middles if self.board.adjacent(bringing.region, name)][:1]
            for start, end in pairwise([bringing.region, *middle, target]):
                self._hop(start, end, None)
        elif isinstance(bringing, int) and (
            reaches := self.board.shores[target] if isinstance(target, str) else [target]
        ):
            landing = min(reaches, key=lambda reach: abs(reach - bringing))
            self._voyage(bringing, landing)
            self._strike(landing, target, seat)

    def _shipment(self, order: Order | None, stop: int | None = None) -> None:
        if isinstance(order, Carry):
            self._hop(order.start, order.end, None)
        elif isinstance(order, Ride):
            for start, end in pairwise(order.route):
                self._hop(start, end, None)
        elif isinstance(order, Sail):
            self._voyage(order.start, stop or order.end)

    def _gain(self, name: str, kinds: Sequence[Piece], sign: str = "+") -> None:
        self.tags.setdefault(name, sprites.tag(sign, None, tuple(kinds[:1])))

    def _work(self, name: str, work: str) -> None:
        if work == Work.BOAT:
            self.tags.setdefault(name, sprites.tag(self.labels[work], None))
        else:
            self._gain(name, [Piece(work)])

    def _trade(self, order: Order | None) -> None:
        if isinstance(order, Give):
            for sign, lots in (("+", order.gets), ("−", order.gives)):
                for lot in lots:
                    self._gain(lot.region, lot.goods.kinds(), sign)

    def _battle(self, event: Fought) -> None:
        target = event["target"]
        present = [term for term in event["attack"] if not term["brought"]]
        for term in present:
            self._strike(term["place"], target, term["seat"], lost=not event["won"])
        if isinstance(order := notation.read(event["order"]), Attack):
            self._bring(
                order,
                event["seat"],
                (str(t["place"]) for t in present if t["seat"] == event["seat"] and isinstance(t["place"], str)),
            )
        if isinstance(target, str):
            score = f"{total(event['attack'])}:{total(event['defence'])}"
            self.tags[target] = sprites.tag(score, event["seat"] if event["won"] else None)

    def event(self, event: Event) -> None:
        if event["kind"] == "picked":
            self.tags[event["region"]] = sprites.tag(f"#{len(self.tags) + 1}", None)
        elif event["kind"] == "built":
            self._work(event["region"], event["work"])
        elif event["kind"] == "traded":
            self._trade(notation.read(event["order"]))
            self._trade(notation.read(event["answer"]))
        elif event["kind"] == "shipped":
            self._shipment(notation.read(event["order"]), event["blockade"]["reach"] if event["blockade"] else None)
        elif event["kind"] == "fought":
            self._battle(event)

    def attack(self, seat: str, order: Attack, label: str) -> None:
        target = order.target
        near = self.board.neighbours[target] if isinstance(target, str) else self.board.banks(target)
        own = [name for name in near if self.position.regions[name].owner == seat]
        boats = [self.position.boats[number].reach for number in self.position.fleet(seat)]
        for name in own:
            self._strike(name, target, seat)
        if isinstance(target, str):
            for reach in sorted(set(boats) & set(self.board.shores[target])):
                self._strike(reach, target, seat)
            self.tags.setdefault(target, sprites.tag(label, seat))
        self._bring(order, seat, own)

    def pending(self, seat: str, orders: Sequence[Order]) -> None:
        """Claims and attacks are numbered in the order of the list."""
        claims = dict.fromkeys(name for order in orders if isinstance(order, Claim) for name in order.regions)
        for place, name in enumerate(claims, 1):
            self.tags[name] = sprites.tag(f"#{place}", seat)
        for place, attack in enumerate((order for order in orders if isinstance(order, Attack)), 1):
            self.attack(seat, attack, f"#{place}")
        for order in orders:
            self._shipment(order)
            self._trade(order)
            if isinstance(order, Build):
                self._work(order.region, order.work)
            elif isinstance(order, Stable):
                self._gain(order.region, [Piece.HORSE])
