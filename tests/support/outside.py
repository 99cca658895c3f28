"""Outside data (the DATC, played games), which lives beside the checkout and never in it."""

import os
from pathlib import Path

import pytest

CASES = Path(os.environ.get("JUDGE_TEST_CASES") or Path(__file__).parents[3] / "shared" / "cases")


def outside(name):
    path = CASES / name
    if not path.exists():
        pytest.skip(f"{name} is outside data, and JUDGE_TEST_CASES names no folder that holds it")
    return path


def need(found, what):
    """A missing server or browser fails in CI, and skips elsewhere."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
