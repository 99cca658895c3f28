"""Column types."""

import json
import zlib
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Column, Dialect, Enum, LargeBinary, TypeDecorator
from sqlmodel import Field


class Packed(TypeDecorator[Any]):
    """Compressed JSON, for what is large and only ever read whole."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> bytes | None:
        return None if value is None else zlib.compress(json.dumps(value, separators=(",", ":")).encode())

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> Any:
        return None if value is None else json.loads(zlib.decompress(value))


def packed() -> Any:
    return Field(sa_column=Column(Packed, nullable=False))


def json_field(empty: type[list[Any]] | type[dict[str, Any]] | None = None) -> Any:
    """A change inside the value goes unnoticed: assign a new one."""
    if empty is None:
        return Field(default=None, sa_column=Column(JSON(none_as_null=True)))
    return Field(default_factory=empty, sa_column=Column(JSON, nullable=False))


def choice(default: StrEnum) -> Any:
    """Stored as text, so that a new member needs no migration."""
    kind = Enum(type(default), native_enum=False, length=16, values_callable=lambda members: [m.value for m in members])
    return Field(default=default, sa_column=Column(kind, nullable=False))
