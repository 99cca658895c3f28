"""Keeps the web pages up to date, in the time that mail and deadlines leave."""

import asyncio
import logging
import time

from judge.archive import Archive
from judge.host.judge import Judge

log = logging.getLogger(__name__)

_SHORTEST_REST = 1.0  # seconds, in which a game's changes gather


def archive_of(judge: Judge) -> Archive:
    return Archive(judge.settings, judge.database, judge.registry, judge.phrasebook, judge.pictures.get)


def refresh(archive: Archive) -> None:
    """A fault is only logged: what is due stays due."""
    try:
        if archive.settings.archive:
            archive.refresh()
    except Exception as error:
        log.error("The web pages could not be written: %s", error, exc_info=not isinstance(error, OSError))


async def refresh_and_rest(archive: Archive) -> bool:
    """Writes a few games, and rests for as long as that took. Whether more are due."""
    began = time.monotonic()
    more = await asyncio.to_thread(archive.refresh_some)
    await asyncio.to_thread(archive.stopping.wait, max(time.monotonic() - began, 0 if more else _SHORTEST_REST))
    return more
