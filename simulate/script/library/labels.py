"""Labels, tags and unchangeable lists and dicts, as plain Python has them. Compiled, a label is a number."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
T = TypeVar("T")


def label_key(text: str) -> str:
    """What two spellings of one label have in common."""
    return text.casefold()


class Label(str):
    """Text that is compared without regard to case."""

    #: A dict finds a key by its hash, so a label hashes as the script's own dicts and sets spell it.
    _hashed_as: str

    def __new__(cls, text: str, hashed_as: str | None = None) -> "Label":
        label = super().__new__(cls, text)
        label._hashed_as = str.__str__(text if hashed_as is None else hashed_as)
        return label

    def __hash__(self) -> int:
        return hash(self._hashed_as)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and label_key(self) == label_key(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: str) -> bool:
        return label_key(self) < label_key(other)

    def __le__(self, other: str) -> bool:
        return label_key(self) <= label_key(other)

    def __gt__(self, other: str) -> bool:
        return label_key(self) > label_key(other)

    def __ge__(self, other: str) -> bool:
        return label_key(self) >= label_key(other)


class Tags(frozenset[str]):
    """A cell's tags. A loop takes them in the cell's order, where a plain set's would change from run to run."""

    _in_order: list[str]

    def __new__(cls, tags: Iterable[str] = ()) -> "Tags":
        in_order = list({label_key(tag): tag for tag in tags}.values())
        made = super().__new__(cls, in_order)
        made._in_order = in_order
        return made

    def __iter__(self) -> Iterator[str]:
        return iter(self._in_order)

    def __contains__(self, tag: object) -> bool:
        return tag in self._in_order

    def __and__(self, other: Any) -> "Tags":
        return Tags(tag for tag in self if any(tag == wanted for wanted in other))

    def __rand__(self, other: Any) -> Any:
        return self & other


def _refusal(what: str) -> Callable[..., NoReturn]:
    def refuse(*_: Any, **__: Any) -> NoReturn:
        raise TypeError(f"this {what} cannot be changed. Change a copy of it, made with {what}(...)")

    return refuse


class FixedList(list[T]):
    """A list that belongs to the box, such as the players or a place's links."""

    append = extend = insert = remove = pop = clear = sort = reverse = _refusal("list")
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refusal("list")


class FixedDict(dict[K, T]):
    """A dict of piles."""

    pop = popitem = clear = update = setdefault = __setitem__ = __delitem__ = __ior__ = _refusal("dict")
