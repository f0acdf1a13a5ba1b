"""The real `linkboy demo`, played in a browser."""

import os
import re
import signal

import pytest
from playwright.async_api import expect

from tests.browser import CHROMIUM, NO_CHROMIUM, Phone, demo


# CI must fail without a browser, or the demo could break unseen.
@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason=NO_CHROMIUM)
async def test_a_newcomer_plays_the_demo():
    async with demo() as running:
        async with Phone.open(running.address) as phone:
            conversation = phone.page.get_by_role("log")
            await expect(conversation.get_by_text("Viewing as")).to_be_in_viewport()

            # By the picker and the keyboard alone, as in Discord.
            await phone.page.get_by_label("Message", exact=True).fill("/roll check")
            await phone.page.keyboard.press("Enter")
            await phone.page.keyboard.type("wi")
            await phone.page.get_by_role("option", name="wis", exact=True).wait_for()
            await expect(phone.page.locator("#send-message")).to_be_in_viewport()
            await phone.page.keyboard.press("Enter")
            await phone.page.keyboard.press("Enter")
            await expect(conversation.get_by_text("Wren · WIS check")).to_be_in_viewport(ratio=1)

            await phone.sit("Player 1")
            check = await phone.type("/roll check dex")
            assert re.match(r"Brakka · DEX check: (\d+) vs 10 .*\nd20 \(\1\)", check.text)
            assert "HP 8/8" in (await phone.type("/sheet show")).text
            effort = await phone.type("/save effort 3")
            assert effort.text == "Brakka puts 3 effort into the next save · HP 5/8"
            assert "+ 3 effort" in (await phone.tap("Roll save")).text
            refusal = await phone.type("/morale goblins")
            assert refusal.private and "Only a GM" in refusal.text

            await phone.sit("GM")
            assert refusal not in await phone.messages()
            morale = await phone.type("/morale goblins")
            assert re.match(r"Goblins · Morale: \d+ vs 7 · They (hold|break)", morale.text)

            assert "dex" in await phone.suggestions("roll check", "stat", "d")
            assert "+ 2 mod" in (await phone.slash("roll check", stat="dex", mod=2)).text
            made = await phone.type("/sheet create Tam thief scores:8 16 10 12 9 10 hp:5 kit:True")
            assert re.search(r"Tam · Level 1 thief.*DEX 16.*HP 5/5 · AC 14", made.text, re.DOTALL)
            assert "could not run" in (await phone.type("/save effort lots")).text

        assert await running.stop(signal.SIGINT) == (0, "")


async def test_the_demo_stops_on_sigterm_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    async with demo() as running:
        assert [*tmp_path.glob("*/demo.db")]
        assert await running.stop(signal.SIGTERM) == (0, "")
    assert not [*tmp_path.iterdir()]
