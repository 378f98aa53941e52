"""Small pieces of English."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    """
    >>> listed(["Ann", "Bob", "Cy"])
    'Ann, Bob and Cy'
    """
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "pair"), counted(2, "pair")
    ('1 pair', '2 pairs')
    """
    return f"{count} {noun}{'' if count == 1 else 's'}"
