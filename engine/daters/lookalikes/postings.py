"""Each term has a list of the texts that use it, packed so that it can stay on disk.

A list holds the steps from one text's number to the next. A step takes as many bytes as it needs:
seven bits in each, the highest first, with the top bit set in the last.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..ngram.counting import find_keys
from .terms import Keys

_TERMS, _LISTS = "terms.npz", "lists.npy"
_BITS, _LAST = 7, 128
_MOST_BYTES = 5
_MAPPED_FROM_BYTES = 10_000_000
"""A smaller file is read at once, because Windows cannot replace a file while it is mapped."""


@dataclass(frozen=True)
class Postings:
    """The list of the term `keys[n]` is in `packed[bounds[n] : bounds[n + 1]]`."""

    keys: Keys
    bounds: NDArray[np.uint32]
    packed: NDArray[np.uint8]

    @classmethod
    def pack(cls, keys: Keys, lengths: NDArray[np.intp], texts: NDArray[np.int32]) -> Self:
        """Pack `texts`, which holds one ascending list after another. No list may be empty."""
        starts = np.cumsum(lengths) - lengths
        steps = np.diff(texts, prepend=np.int32(0))
        steps[starts] = texts[starts]
        widths = np.ones(len(steps), np.uint8)
        for width in range(1, _MOST_BYTES):
            widths += steps >> (_BITS * width) > 0
        ends = np.cumsum(widths, dtype=np.uint32)
        packed = np.zeros(int(widths.sum()), np.uint8)
        for place in range(int(widths.max(initial=0))):
            is_wide = widths > place
            packed[ends[is_wide] - 1 - place] = (steps[is_wide] >> (_BITS * place)) % _LAST
        packed[ends - 1] += _LAST
        return cls(keys, np.append(np.uint32(0), ends[starts + lengths - 1]), packed)

    def find(self, keys: Keys) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Tell which of `keys` have a list, and the numbers of those lists."""
        return find_keys(self.keys, keys)

    def unpack(self, lists: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
        """Read these lists. Returns their lengths, and their texts one list after another."""
        starts, ends = self.bounds[lists], self.bounds[lists + 1]
        parts = [self.packed[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
        content = np.concatenate([np.empty(0, np.uint8), *parts])
        is_last = content >= _LAST
        leading = np.flatnonzero(~is_last)
        values = (content & (_LAST - 1)).astype(np.int32)
        # A byte is worth 128 times as much for each byte that follows it in its step.
        followed = leading
        for ahead in range(1, _MOST_BYTES):
            values[followed] <<= _BITS
            followed = followed[~is_last.take(followed + ahead, mode="clip")]
        sizes = (ends - starts).astype(np.intp)
        firsts = np.cumsum(sizes) - sizes
        lengths = sizes - np.diff(np.searchsorted(leading, firsts), append=len(leading))
        # One running sum serves all lists, if each list's first byte takes back the list before.
        values[firsts[1:]] -= np.add.reduceat(values, firsts, dtype=np.int32)[:-1]
        return lengths, np.cumsum(values, dtype=np.int32).compress(is_last)

    def save(self, folder: Path) -> None:
        # The steps are small, so they compress. They do so best with their bytes kept apart.
        steps = np.stack([np.diff(self.keys, prepend=np.uint32(0)), np.diff(self.bounds)])
        planes = steps.astype("<u4").view(np.uint8).reshape(2, -1, 4).transpose(0, 2, 1)
        np.savez_compressed(folder / _TERMS, planes=np.ascontiguousarray(planes))
        np.save(folder / _LISTS, self.packed)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / _TERMS) as arrays:
            steps = np.ascontiguousarray(arrays["planes"].transpose(0, 2, 1)).view("<u4")
        keys, ends = (np.cumsum(each, dtype=np.uint32) for each in steps)
        bounds = np.append(np.uint32(0), ends)
        is_large = bounds[-1] >= _MAPPED_FROM_BYTES
        packed = np.asarray(np.load(folder / _LISTS, mmap_mode="r" if is_large else None))
        if len(packed) != bounds[-1]:
            raise ValueError(f"{_LISTS} does not belong to {_TERMS}")
        return cls(keys, bounds, packed)
