"""This game's phrases, whose words are in `mailtemplates/phrases/diplomacy.toml`."""

from judge.contract import Argument, Phrase


def say(key: str, /, **args: Argument) -> Phrase:
    return Phrase(f"diplomacy.{key}", args)
