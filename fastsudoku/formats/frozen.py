"""A base class for immutable records. Importing dataclasses would take longer than solving a small file."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    Self = TypeVar("Self", bound="Frozen")


class Frozen:
    """A subclass declares its fields as class attributes with defaults, and takes them as keywords."""

    def __init__(self, **fields: Any) -> None:
        assert all(hasattr(self, field) for field in fields), fields
        vars(self).update(fields)

    def __setattr__(self, field: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen: use replace({field}=...)")

    def replace(self: Self, **fields: object) -> Self:
        """Returns a copy with other values in some fields."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **fields)
        return copy
