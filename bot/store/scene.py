"""What is going on in one channel: its fight, its encounter, and the morale that is due."""

from typing import TYPE_CHECKING, TypeVar

from bot.refusal import Refusal
from bot.rules.character import Character
from bot.rules.fight import Fight, Foe
from bot.rules.gear import armor_class
from bot.rules.morale import Encounter, Morale, Prompt, Reaction, new_triggers, same_encounter
from bot.rules.names import Names, find, named
from bot.rules.rolls import total
from bot.store.handles import handle, is_handle

if TYPE_CHECKING:
    from bot.store.table import Table

C = TypeVar("C", bound=Character | Foe)


class Scene:
    def __init__(self, table: "Table") -> None:
        self._table = table

    @property
    def fight(self) -> Fight | None:
        return self._table.get(Fight, self._table.request.channel)

    def require_fight(self) -> Fight:
        if fight := self.fight:
            return fight
        raise Refusal("There is no fight in this channel. A GM starts one with /fight add.")

    def creature_names(self) -> Names[Character | Foe]:
        yield from self.fight.foe_names() if self.fight else ()
        yield from named(self._table.all(Character))

    def target(self, who: str) -> Character | Foe:
        """Anyone in sight: a monster in this channel's fight, or a character."""
        if is_handle(who):
            foes = self.fight.foes if self.fight else ()
            return next((foe for foe in foes if handle(foe) == who), None) or self._table.anyone(
                who
            )
        found = find(who, self.creature_names(), "There is nobody called", "See /party.")
        return self._table.anyone(handle(found)) if isinstance(found, Character) else found

    def creature(self, who: str | None) -> Character | Foe:
        """Someone whose HP the asker may change. Monsters are the GM's."""
        found = self.target(who) if who else None
        if isinstance(found, Foe):
            self._table.require_gm()
            return found
        return self._table.character(handle(found) if found else None)

    def ac_of(self, creature: Character | Foe, *, missile: bool) -> int:
        if isinstance(creature, Foe):
            return self.require_fight().group_of(creature).monster.ac
        return total(armor_class(creature, self._table.rules, missile=missile))

    def other_fights(self) -> set[int]:
        return self._table.records(Fight).keys() - {self._table.request.channel}

    def poisoned(self) -> list[Character | Foe]:
        """Those in whom poison is at work, but for any who are not in this channel's fight."""
        fight = self.fight or Fight(id=0)
        heroes = (
            h
            for h in self._table.all(Character)
            if h.status == "playing" and h.id not in fight.absent
        )
        exposed: list[Character | Foe] = [*heroes, *(foe for foe in fight.foes if foe.standing)]
        return [creature for creature in exposed if creature.poisons]

    def keep(self, creature: C) -> C:
        """Put a character or a foe."""
        if isinstance(creature, Character):
            self._table.put(creature)
        elif isinstance(creature, Foe):
            self.keep_fight(self.require_fight().with_foe(creature))
        return creature

    def keep_fight(self, fight: Fight) -> None:
        """Put a fight whose foes have changed, and queue any morale that is now due."""
        fight, prompts = new_triggers(fight, self._table.rules)
        self._table.put(fight)
        for prompt in prompts:
            self._table.put(prompt)

    def remember(self, roll: Morale | Reaction, *, secret: bool) -> None:
        """Keep a morale or reaction roll for Persuasion to work on."""
        before = self._table.get(Encounter, self._table.request.channel)
        goes_on = before and (self.fight or same_encounter(before.last, roll))
        self._table.put(
            Encounter(
                id=self._table.request.channel,
                roll_id=self._table.request.id,
                last=roll,
                secret=secret,
                persuaders=before.persuaders if before and goes_on else (),
            )
        )

    def mourn(self, employer: Character) -> None:
        for follower in self._table.followers_of(employer):
            if follower.is_hireling:
                self._table.put(
                    Prompt(id=follower.id, reason=f"{follower.name}'s employer has fallen")
                )

    def take_prompts(self) -> list[Prompt]:
        """The morale that is due, if the asker is a GM. Each prompt is given once."""
        prompts = self._table.all(Prompt) if self._table.is_gm else []
        for prompt in prompts:
            self._table.remove(Prompt, prompt.id)
        return [prompt for prompt in prompts if self._still_due(prompt)]

    def _still_due(self, prompt: Prompt) -> bool:
        if follower := self._table.get(Character, prompt.id):
            employer = self._table.get(Character, follower.employer)
            return employer is not None and (employer.status == "dead" or not employer.hp)
        return self.fight is not None and any(g.id == prompt.id for g in self.fight.groups)
