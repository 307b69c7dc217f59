"""The evidence that pointer lines point at, under its two layers of ids.

A writer sees only short pointers (`E1`), which depend on the order of the pack. What is stored is the
evidence id, which depends on the text alone, so that renumbering never moves a claim.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass


def evidence_id(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


@dataclass(frozen=True, slots=True)
class Evidence:
    pointer: str
    id: str
    text: str
    position: int  # among the texts that the pack was made of, from 0


class EvidencePack:
    """Texts numbered `E1`, `E2` and so on, in the order given."""

    def __init__(self, texts: Iterable[str]) -> None:
        items = (Evidence(f"E{index + 1}", evidence_id(text), text, index) for index, text in enumerate(texts))
        self._by_pointer = {item.pointer: item for item in items}

    def __iter__(self) -> Iterator[Evidence]:
        return iter(self._by_pointer.values())

    def __len__(self) -> int:
        return len(self._by_pointer)

    def get(self, pointer: str) -> Evidence | None:
        return self._by_pointer.get(pointer)

    @property
    def digest(self) -> str:
        """Changes whenever a pointer would mean something else. A form carries it, to refuse stale lines."""
        return evidence_id(" ".join(item.id for item in self))

    def render(self) -> str:
        """The pack as a writer sees it. Each item is one line, so that no text can pose as another item."""
        return "\n".join(f"[{item.pointer}] {' '.join(item.text.split())}" for item in self)
