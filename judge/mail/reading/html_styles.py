"""What an HTML element does to the text inside it: hides it, quotes it, or makes it a signature."""

import re
from dataclasses import dataclass, replace

_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
_ZERO = re.compile(r"0*\.?0+[a-z%]*")
_UNSEEN_TAGS = {"s", "strike", "del", "template", "svg", "select"}
_SIGNATURES = {
    "gmail_signature",
    "moz-signature",
    "signature",
    "ms-outlook-mobile-signature",
    "protonmail_signature_block",
    "composer_signature",
    "_rc_sig",
}
_OLD_MAIL = {
    "divrplyfwdmsg",
    "yahoo_quoted",
    "mail-editor-reference-message-container",
    "olk_src_body_section",
    "zwchr",
    "messagereplysection",
}

Sheet = dict[str, dict[str, str]]
"""The declarations of a mail's style sheets, by plain selector: `.name` or `#name`."""


@dataclass(frozen=True, slots=True)
class Look:
    unseen: bool = False  # hidden or struck out, which nothing inside can undo
    tiny: bool = False  # of size zero, which an element inside can undo
    quotes: int = 0
    preformatted: bool = False
    signature: bool = False
    symbols: bool = False  # in a font whose letters are arrows and faces


def inside(outer: Look, tag: str, source: str, sheet: Sheet) -> tuple[Look, bool]:
    """The look within an element, and whether a client starts the quoted mail with this element."""
    if not source and tag not in _UNSEEN_TAGS and tag not in ("blockquote", "pre"):
        return outer, False
    found = _ATTRIBUTE.findall(source[:4000].lower())
    attributes = {name: double or single or bare for name, double, single, bare in reversed(found)}
    classes, identity = attributes.get("class", "").split(), attributes.get("id", "")
    style: dict[str, str] = {}
    for selector in (*(f".{name}" for name in classes), f"#{identity}") if sheet else ():
        style |= sheet.get(selector, {})
    style |= _declarations(attributes.get("style", ""))
    names = {identity, *classes}
    look = outer
    if tag in _UNSEEN_TAGS or "hidden" in attributes or (style and _unseen(style)):
        look = replace(look, unseen=True)
    if "font-size" in style and look.tiny != bool(_ZERO.fullmatch(style["font-size"])):
        look = replace(look, tiny=not look.tiny)
    if attributes.get("type") == "cite" or attributes.get("name") == "quote" or _quotes(tag, classes, style):
        look = replace(look, quotes=look.quotes + 1)
    if tag == "pre" or "white-space" in style:
        look = replace(look, preformatted=style.get("white-space", "pre").startswith(("pre", "break-spaces")))
    if face := style.get("font-family") or attributes.get("face"):
        look = replace(look, symbols="wingdings" in face)
    if names & _SIGNATURES:
        look = replace(look, signature=True)
    return look, bool((names | {attributes.get("name", "")}) & _OLD_MAIL)


def add_rules(sheet: Sheet, css: str) -> None:
    """Rules within `@media` hold only on some screens, and are left out."""
    depth, selectors = 0, ""
    for text, brace in re.findall(r"([^{}]*+)([{}]|$)", re.sub(r"(?s)/\*.*?(?:\*/|$)|<!--|-->", "", css.lower())):
        if brace == "{":
            depth, selectors = depth + 1, text if depth == 0 else ""
        elif brace:
            depth = max(depth - 1, 0)
            declared = _declarations(text)
            for selector in selectors.split(","):
                if plain := re.fullmatch(r"\w*+([.#][\w-]++)", selector.strip()):
                    sheet.setdefault(plain[1], {}).update(declared)
            selectors = ""


_PROPERTIES = re.compile(
    r"(?<![\w-])(display|visibility|opacity|overflow|(?:max-)?height|font-size|font-family|(?:background-)?color|background"
    r"|text-decoration(?:-line)?|white-space|border|margin|mso-hide|mso-list)\s*+:([^;!]*+)"
)


def _declarations(text: str) -> dict[str, str]:
    return {name: value.strip() for name, value in _PROPERTIES.findall(text)}


def _quotes(tag: str, classes: list[str], style: dict[str, str]) -> bool:
    """Gmail's and Apple's indent buttons make a blockquote too, without a bar or a class."""
    indent = style.get("border", "").endswith("none") and style.get("margin", "").endswith(" 40px")
    return tag == "blockquote" and not (indent and classes in ([], ["webkit-indent-blockquote"]))


def _unseen(style: dict[str, str]) -> bool:
    flat = any(_ZERO.fullmatch(style.get(name, "")) for name in ("height", "max-height"))
    return bool(
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or style.get("mso-hide") == "all"
        or style.get("mso-list") == "ignore"  # Word's bullet, a letter of a symbol font
        or "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", "")
        or _ZERO.fullmatch(style.get("opacity", ""))
        or (flat and style.get("overflow") == "hidden")
        or style.get("color") == "transparent"
        or (
            style.get("color", "").startswith(("#", "rgb", "white"))
            and style["color"] in (style.get("background-color"), style.get("background"))
        )
    )
