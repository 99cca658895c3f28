"""HTML into the lines that its reader sees.

One pass over the tags, with a stack. A browser's tree builder re-opens unclosed tags in every paragraph, so
that a mail of some kilobytes can grow into millions of nodes before any limit could be checked.
"""

import re
from collections import Counter
from html import unescape

from judge.mail import limits
from judge.mail.reading import plaintext
from judge.mail.reading.html_styles import Look, Sheet, add_rules, inside
from judge.mail.reading.lines import Hint, Line

_TAG = re.compile(
    r"<(?:!--(?:-?>|.*?(?:--!?>|\Z))|[!?][^>]*+>?"
    r"""|(/?)([a-zA-Z][\w:-]*+)(?=[\s/>])((?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+)>?)""",
    re.DOTALL,
)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_RAW = {"script", "style", "title", "xml"}
_VOID = {"br", "hr", "img", "meta", "link", "input", "wbr", "col", "area", "base", "source", "embed", "head"}
_CELLS = {"td", "th"}
_BLOCKS = {
    *("p", "div", "blockquote", "pre", "hr", "center", "address", "section", "article", "header", "footer", "main"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "caption", "figure"),
}
# A start tag ends an open element of the first set, unless one of the second stands between.
_ENDS = {
    **dict.fromkeys(_BLOCKS, ({"p"}, {"table", *_CELLS})),
    **dict.fromkeys(_CELLS, (_CELLS, {"table"})),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl"})),
    "li": ({"li"}, {"ul", "ol", "table", "blockquote"}),
    "tr": ({"tr"}, {"table"}),
}
_STYLE_SHEET_LENGTH = 100_000
_WINGDINGS = str.maketrans("àèðßçJKL", "→→→←←🙂😐🙁")  # what Word makes of --> and :)


def lines(html: str) -> list[Line]:
    page, at, css = _Page(), 0, 0
    while tag := _TAG.search(html, at):
        if tag.start() > at:
            page.text(html[at : tag.start()])
        at, name = tag.end(), (tag[2] or "").lower()
        if tag[1]:
            page.close(name)
        elif name in _RAW and not tag[3].endswith("/"):
            end = re.compile(f"</{name}", re.IGNORECASE).search(html, at)
            start, at = at, end.start() if end else len(html)
            if name == "style" and (css := css + at - start) <= _STYLE_SHEET_LENGTH:
                add_rules(page.sheet, html[start:at])
        elif name:
            page.open(name, tag[3])
    page.text(html[at:])
    return page.finished()


class _Page:
    def __init__(self) -> None:
        self.sheet: Sheet = {}
        self._lines: list[Line] = []
        self._open: list[tuple[str, Look]] = [("", Look())]
        self._count: Counter[str] = Counter()
        self._pieces: list[str] = []
        self._look: Look | None = None  # of the line being written, once it holds something to see
        self._old_mail = False
        self._length = 0
        self._row: _Row | None = None

    def text(self, source: str) -> None:
        look = self._open[-1][1]
        if look.unseen or look.tiny:
            return
        if not look.preformatted:
            source = _SPACES.sub(" ", source)
            if not self._pieces or self._pieces[-1].endswith(" "):
                source = source.lstrip(" ")
        self._length += len(source)
        limits.within(self._length, limits.TEXT_LENGTH, "too_much_text")
        if "&" in source:
            source = unescape(re.sub(r"&#\d{12,}", "\ufffd", source))  # Python refuses a very long number
        if look.symbols:
            source = source.translate(_WINGDINGS)
        for number, piece in enumerate(plaintext.split(plaintext.cleaned(source))):
            if number:
                self._end_line(even_empty=True)
            if piece:
                self._pieces.append(piece)
                # A line is quoted if any of it is.
                if piece.strip() and (self._look is None or look.quotes > self._look.quotes):
                    self._look = look

    def open(self, name: str, attributes: str) -> None:
        if name in _ENDS:
            self._end_implied(*_ENDS[name])
        look, old_mail = inside(self._open[-1][1], name, attributes, self.sheet)
        if name == "br" and not (look.unseen and self._hidden_block()):
            self._end_line(even_empty=True)
        elif name in _BLOCKS and not (look.unseen and self._look):
            self._end_line()
        self._old_mail |= old_mail and not look.quotes
        if name == "tr":
            self._row = _Row(len(self._lines))
        if name not in _VOID and not (attributes.endswith("/") and (":" in name or name == "svg")):
            self._open.append((name, look))
            self._count[name] += 1
            limits.within(len(self._open), limits.HTML_DEPTH, "html_too_deep")

    def close(self, name: str) -> None:
        if name == "br":
            self._end_line(even_empty=True)
        if not self._count[name]:
            return
        depth = next(at for at in reversed(range(len(self._open))) if self._open[at][0] == name)
        within = {inner for inner, _ in self._open[depth + 1 :]}
        if name in _CELLS or name == "table" or not within & ({"table"} if name in _BLOCKS else _BLOCKS):
            self._close_to(depth)
        elif name not in _BLOCKS:  # as in a browser, a misplaced `</b>` does not end the quote that it stands in
            del self._open[depth]
            self._count[name] -= 1

    def finished(self) -> list[Line]:
        self._close_to(1)
        self._end_line()
        return self._lines

    def _close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            closed, look = self._open[-1]
            if closed in _CELLS or (closed in _BLOCKS and not (look.unseen and self._look)):
                self._end_line()
            if self._row and closed in _CELLS:
                self._row.cell_ends.append(len(self._lines))
            elif self._row and closed == "tr":
                self._row.join(self._lines)
                self._row = None
            self._open.pop()
            self._count[closed] -= 1

    def _hidden_block(self) -> bool:
        """A break inside struck-out words still ends the line; one inside a hidden block does not."""
        return next((name for name, look in self._open if look.unseen), "") in _BLOCKS

    def _end_implied(self, ended: set[str], fences: set[str]) -> None:
        if any(self._count[name] for name in ended):
            for name, _ in reversed(self._open):
                if name in ended:
                    self.close(name)
                if name in ended or name in fences:
                    return

    def _end_line(self, even_empty: bool = False) -> None:
        if self._pieces or even_empty:
            look, text = self._look or self._open[-1][1], "".join(self._pieces).replace("\xa0", " ").rstrip()
            hint = Hint.SIGNATURE if look.signature and not look.quotes else None
            if self._old_mail and text:
                hint, self._old_mail = Hint.OLD_MAIL, False
            self._lines.append(Line(("> " * min(look.quotes, 20) + text).rstrip(), hint=hint))
            limits.within(len(self._lines), limits.LINES, "too_many_lines")
            self._pieces, self._look = [], None


class _Row:
    """A table row is one line. One that only lays out a page, with whole texts in its cells, keeps their lines."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.cell_ends: list[int] = []

    def join(self, lines: list[Line]) -> None:
        spans = zip([self.start, *self.cell_ends], self.cell_ends, strict=False)
        cells = [cell for start, end in spans if (cell := [line for line in lines[start:end] if line.text.strip("> ")])]
        if len(cells) > 1 and all(len(cell) <= 2 for cell in cells):
            first, *rest = (line for cell in cells for line in cell)
            marks = first.text[: len(first.text) - len(first.text.lstrip("> "))]
            text = " ".join([first.text, *(line.text.removeprefix(marks).strip() for line in rest)])
            lines[self.start : self.cell_ends[-1]] = [Line(text, hint=first.hint)]
