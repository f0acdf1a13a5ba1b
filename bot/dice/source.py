"""Where faces come from."""

import os
from collections.abc import Callable
from typing import Protocol

_WORDS = 2**32
_BUFFER_BYTES = 4096


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """A face from 1 to `sides`."""


class SecureDice:
    """Fair dice from the operating system's secure generator."""

    def __init__(self, random_bytes: Callable[[int], bytes] = os.urandom) -> None:
        self._random_bytes = random_bytes
        self._words: list[int] = []

    def roll(self, sides: int) -> int:
        if not 1 <= sides <= _WORDS:
            raise ValueError(f"no die has {sides} sides")
        # The few words that cannot be shared evenly among the faces are thrown away.
        fair = _WORDS - _WORDS % sides
        while True:
            if not self._words:
                self._words = memoryview(self._random_bytes(_BUFFER_BYTES)).cast("I").tolist()
            if (word := self._words.pop()) < fair:
                return word % sides + 1
