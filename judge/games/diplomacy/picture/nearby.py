"""Finds the points near a place without looking at all of them."""

from collections.abc import Iterator, Sequence


class Nearby:
    def __init__(self, points: Sequence[complex], cell: float) -> None:
        self._cell = cell
        self._cells: dict[tuple[int, int], list[int]] = {}
        for number, point in enumerate(points):
            self._cells.setdefault((int(point.real // cell), int(point.imag // cell)), []).append(number)

    def around(self, at: complex, far: float) -> Iterator[int]:
        """The numbers of all points within `far`, across and down, and of some beyond."""
        columns, rows = (
            range(int((middle - far) // self._cell), int((middle + far) // self._cell) + 1)
            for middle in (at.real, at.imag)
        )
        for column in columns:
            for row in rows:
                yield from self._cells.get((column, row), ())


def pairs(points: Sequence[complex], far: float) -> list[tuple[int, int]]:
    """Each two points that are closer than `far`, in order."""
    nearby = Nearby(points, far)
    return [
        (one, other)
        for one, point in enumerate(points)
        for other in sorted(nearby.around(point, far))
        if one < other and abs(point - points[other]) < far
    ]
