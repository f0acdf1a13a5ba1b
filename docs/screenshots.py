"""Photographs the real bot in the demo page, for docs/images: `make screenshots`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli import build
from bot.demo import table
from tests.browser import Phone
from tests.scripted import ScriptedDice

IMAGES = Path(__file__).with_name("images")


async def photograph(database: Path) -> None:
    dice = ScriptedDice()
    # Taller than a phone, so that the whole conversation is on the screen at once.
    async with table(build(database, dice)) as url, Phone.open(url, height=1200, scale=2) as phone:
        dice.faces.extend([11, 9, 4, 5])
        await phone.sit("Player 2")
        check = await phone.slash("roll check", stat="dex")
        await phone.sit("Player 1")
        await phone.slash("save effort", points=3)
        await phone.tap("Roll save")
        await phone.sit("GM")
        morale = await phone.slash("morale", target="goblins")
        await phone.screenshot(IMAGES / "demo.png", check, morale)

        await phone.sit("Player 1")
        await phone.screenshot(IMAGES / "sheet.png", await phone.slash("sheet show"))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(photograph(Path(scratch, "demo.db")))
