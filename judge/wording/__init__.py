"""Turns phrases and blocks into the words of `mailtemplates/`."""

from judge.wording.phrases import Phrasebook

__all__ = ["Phrasebook"]
