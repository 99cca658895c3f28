"""The map's colours. Seats also differ in lightness, pattern and emblem, for readers who are colour-blind."""

INK = "#22252b"
PAPER = "#fffaf0"
SEA = "#16324a"
SHALLOWS = ("#1a3c57", "#204a68", "#2b5f80")
RIVER = "#1f6f9c"
RIVER_EDGE = "#123f5c"
BORDER = "#5a5348"
MUTED = "#a9bfd0"

SEATS = {"Red": "#c8372d", "Blue": "#2f55b4", "Green": "#1c7a4d", "Yellow": "#f2c218"}
ON_SEAT = {"Red": PAPER, "Blue": PAPER, "Green": PAPER, "Yellow": INK}
LAND = {None: "#ece4d0", "Red": "#e88f7d", "Blue": "#b4c8f4", "Green": "#a9dcb4", "Yellow": "#fcefa6"}
