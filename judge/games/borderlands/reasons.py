"""This game's phrases, and its reasons for refusing or skipping an order."""

from judge.contract import Argument, Phrase, Refusal


def phrase(key: str, /, **args: Argument) -> Phrase:
    return Phrase(f"borderlands.{key}", args)


def refusal(key: str, /, **args: Argument) -> Refusal:
    return Refusal(phrase(key, **args))
