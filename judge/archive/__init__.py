"""The judge's games as a folder of static web pages."""

from judge.archive.publishing import Archive

__all__ = ["Archive"]
