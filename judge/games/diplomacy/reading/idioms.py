"""Turns of phrase in which a word has not its usual class."""

from judge.games.diplomacy.reading.nouns import peek
from judge.games.diplomacy.reading.tokens import Token
from judge.games.diplomacy.reading.vocabulary import SEPARATORS, Tag

_NEAR = 8  # words


def retagged(tokens: list[Token]) -> list[Token]:
    if _is_address(tokens):
        tokens[0].tag = Tag.WORD
    telegram = sum(token.text == "stop" for token in tokens) > 1 or peek(tokens, len(tokens) - 1).text == "stop"
    for at, token in enumerate(tokens):
        before, after = peek(tokens, at - 1), peek(tokens, at + 1)
        if telegram and token.text == "stop" and before.tag in (Tag.PLACE, Tag.HOLD):
            token.tag = Tag.STOP
        elif (token.text == "only" and before.tag is Tag.HOLD and after.tag in SEPARATORS) or (
            token.text == "." and _shortens_a_power(peek(tokens, at - 2), before, after)
        ):
            token.tag = Tag.FILLER
        elif token.text == "take" and _asks_for_a_unit(tokens[at + 1 : at + 6]):
            token.tag = Tag.BUILD
        elif (token.text == "we" or token.tag is Tag.NATION) and _boasts(tokens[at + 1 : at + _NEAR]):
            token.tag = Tag.WORD
    return tokens


def _is_address(tokens: list[Token]) -> bool:
    """ "Venice, Italy" and "Rome, 3 May" stand in a letter's head or under its signature."""
    tags = [token.tag for token in tokens if token.tag is not Tag.STOP]
    return tags[:2] == [Tag.PLACE, Tag.COMMA] and (tags[2:] == [Tag.NATION] or tags[2:3] == [Tag.NUMBER])


def _shortens_a_power(verb: Token, name: Token, kind: Token) -> bool:
    """S Aus. F Alb"""
    short = (name.tag in (Tag.NATION, Tag.WORD) or name.noun.guessed) and len(name.text) < 6
    return short and verb.tag in (Tag.SUPPORT, Tag.CONVOY) and kind.text in ("a", "f")


def _asks_for_a_unit(ahead: list[Token]) -> bool:
    """I'll take a fleet in Brest"""
    named = [token.tag for token in ahead[1:4]] == [Tag.KIND, Tag.AT, Tag.PLACE]
    return named and ahead[0].text in ("a", "an") and peek(ahead, 4).tag in SEPARATORS


def _boasts(ahead: list[Token]) -> bool:
    """We hold Munich, and the world trembles"""
    if [token.tag for token in ahead[:2]] != [Tag.HOLD, Tag.PLACE] or not ahead[0].text.startswith("hold"):
        return False
    rest = next((ahead[2:at] for at, token in enumerate(ahead) if token.tag is Tag.STOP), ahead[2:])
    return any(token.tag is Tag.WORD for token in rest)
