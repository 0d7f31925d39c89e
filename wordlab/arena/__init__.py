"""A fair league for letter-pot bots."""

from .league import tournament

__all__ = ["tournament"]
