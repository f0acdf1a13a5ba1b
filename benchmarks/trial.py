"""Playing one scenario once, and putting the campaign back as it was."""

import asyncio
import json
from contextlib import suppress
from typing import NamedTuple

from benchmarks.campaign import Campaign
from benchmarks.rig import Bot, Invalid, Send, done, timed, waited
from benchmarks.seeding import flush, last_entry, query
from benchmarks.steps import NoButton, Scenario, messages
from tests.loopback import Answer

_CHANCES = 5
_LULL = 0.001
"""Seconds for a bot to finish with its last answer."""


class Trial(NamedTuple):
    seconds: float
    baseline: float
    bulk: int
    """The bytes that it showed, changed or erased."""
    buttons: set[str]


async def attempt(scenario: Scenario, campaign: Campaign, theirs: Bot) -> Trial:
    for _ in range(_CHANCES - 1):
        with suppress(NoButton):
            return await _play(scenario, campaign, theirs)
    return await _play(scenario, campaign, theirs)


async def _play(scenario: Scenario, campaign: Campaign, theirs: Bot) -> Trial:
    database, stage = campaign.bot.database, await _stage(scenario, campaign)
    start, answer = last_entry(database), None
    try:
        for step in scenario.steps[:-1]:
            answer = done(await (await step.ready(stage, answer, campaign))(), step.says)
        send = await scenario.last.ready(stage, answer, campaign)
    except NoButton:
        await _undo_since(start, campaign)
        raise
    before = last_entry(database)
    erasable = _stored(stage) if scenario.where == "copy" else 0
    answer, seconds, baseline = await beside_a_roll(send, theirs)
    done(answer, scenario.last.says)
    ((changed,),) = query(database, "SELECT total(length(changes)) FROM log WHERE seq > ?", before)
    erased = erasable and max(0, erasable - _stored(stage))
    await _undo_since(start, campaign)
    buttons = {button["label"] for message in messages(answer) for button in message.buttons}
    return Trial(seconds, baseline, _shown(answer) + changed + erased, buttons)


async def beside_a_roll(send: Send, theirs: Bot) -> tuple[Answer, float, float]:
    """The answer, its seconds, and those of the baseline's roll just before."""
    await asyncio.sleep(_LULL)
    baseline = await timed(theirs.roll())
    await asyncio.sleep(_LULL)
    answer = await send()
    return answer, waited(answer), baseline


async def _stage(scenario: Scenario, campaign: Campaign) -> Campaign:
    if scenario.where == "here":
        return campaign
    stage = await (campaign.copy() if scenario.where == "copy" else campaign.elsewhere())
    await stage.warm_up()
    return stage


def _shown(answer: Answer) -> int:
    parts = [part for m in messages(answer) for part in (m.text, *m.files.values())]
    return max(1, sum(map(len, parts + [choice["name"] for choice in answer.choices or ()])))


def _stored(campaign: Campaign) -> int:
    sql = """SELECT (SELECT total(length(body)) FROM records WHERE home = ?)
                  + (SELECT total(length(text)) FROM log WHERE home = ?)"""
    return query(campaign.bot.database, sql, campaign.guild, campaign.guild)[0][0]


async def _undo_since(start: int, campaign: Campaign) -> None:
    standing = """SELECT id, campaign FROM log WHERE seq > ? AND +home = ?
                  AND changes NOT NULL AND NOT undone ORDER BY seq DESC"""
    for id, channel in query(campaign.bot.database, standing, start, campaign.guild):
        await campaign.do("undo", "Undone", change=str(id), channel=channel, gm=True)


class Checkpoint:
    """The campaigns as they were built."""

    def __init__(self, *campaigns: Campaign) -> None:
        self._campaigns, self._database = campaigns, campaigns[0].bot.database
        self._last_entry, self._records = last_entry(self._database), self._read()

    def restore(self) -> None:
        """Cut the log back, and make sure that undoing has seen to the rest."""
        query(self._database, "DELETE FROM log WHERE seq > ?", self._last_entry)
        flush(self._database)
        now = self._read()
        if drifted := [
            key for key in now | self._records if now.get(key) != self._records.get(key)
        ]:
            raise Invalid(f"the scenarios left these records changed: {drifted}")

    def _read(self) -> dict:
        sql = "SELECT home, kind, id, body FROM records WHERE home = ?"
        rows = (row for c in self._campaigns for row in query(self._database, sql, c.guild))
        return {row[:3]: json.loads(row[3]) for row in rows}
