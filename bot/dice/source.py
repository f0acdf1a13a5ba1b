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
        while True:
            if not self._words:
                self._words = memoryview(self._random_bytes(_BUFFER_BYTES)).cast("I").tolist()
            word = self._words.pop()
            # The few words that cannot be shared evenly among the faces are thrown away.
            if word < _WORDS - _WORDS % sides:
                return word % sides + 1
            if sides > _WORDS:
                raise ValueError(f"no die has {sides} sides")
