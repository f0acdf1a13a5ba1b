"""Dice that roll what the test says, or what a seed does."""

import random
from collections import deque


class ScriptedDice:
    def __init__(self, *faces):
        self.faces = deque(faces)

    def roll(self, sides):
        assert self.faces, f"a d{sides} was rolled that the script does not have"
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face


class SeededDice(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)
