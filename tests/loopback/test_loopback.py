"""The loopback Discord behaves as the tests that rely on it suppose."""

import asyncio
from pathlib import Path

import pytest

from tests.loopback import ALICE, BOB, GUILD, BotExited, BotProcess, Discord, Unanswered, Upload

SAMPLE = Path(__file__).with_name("sample_bot.py")


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path, SAMPLE, cwd=tmp_path) as bot:
        yield bot


async def test_commands_buttons_and_modals(discord, bot):
    answer = await discord.slash("try echo", text="ab", times=2)
    assert (answer.content, answer.private, answer.deferred) == ("abab", False, False)
    form = await discord.click(answer, "Form")
    assert (await discord.submit(form, {"Name": "Ann"})).content == "hello Ann"
    assert (await discord.click(answer, "Apply", user=BOB)).updated
    assert (answer.content, answer.buttons) == ("by bob", [])

    suggested = await discord.autocomplete("try echo", "text", "d")
    assert suggested.choices == [{"name": "D", "value": "d"}]
    assert (await discord.slash("try mention", {"user": BOB}, role=5)).content == "Bob 5"
    answer = await discord.slash("try reverse", file=Upload("a.txt", b"abc"))
    assert answer.files == {"a.txt": b"cba"}

    for origin, facts in [
        ({"user": ALICE, "gm": True}, (GUILD, True, True)),
        ({"guild": None}, (None, False, False)),
        ({"guild": 77, "user_install": True}, (77, False, False)),
    ]:
        assert (await discord.slash("try where", **origin)).content == str(facts)
    assert "ERROR" not in bot.log


async def test_privacy_is_fixed_by_deferring(discord, bot):
    answer = await discord.slash("try slow")
    await answer.wait(lambda answer: answer.content == "edited")
    assert answer.deferred_privately and answer.private
    assert [(more.content, more.private) for more in answer.followups] == [("second", False)]

    answer = await discord.slash("try retract")
    assert (answer.content, answer.private, answer.deferred_privately) == ("no", True, False)


async def test_refusals(discord, bot):
    discord.fail(500)
    discord.fail(429, times=2)
    answer = await discord.slash("try where")
    assert (answer.errors, answer.acknowledgements) == ([500, 429, 429], 4)

    await discord.replay(answer)
    await answer.wait(lambda answer: 40060 in answer.errors)
    assert (await discord.slash("try where", id=answer.id)).errors == []

    answer = await discord.slash("try echo", text="a", times=2001, wait=False)
    await answer.wait(lambda answer: answer.errors == [50035])

    discord.fail(40060)
    answer = await discord.slash("try where", wait=False)
    await answer.wait(lambda answer: answer.errors == [40060])

    discord.fail(10062)
    with pytest.raises(Unanswered, match="too late"):
        await discord.slash("try where")
    discord.replies.deadline = 0
    with pytest.raises(Unanswered, match="too late"):
        await discord.slash("try where")


async def test_gateway(discord, bot):
    assert discord.gateway.intents == 1
    for how in ("ask", "drop"):
        await asyncio.gather(discord.gateway.reconnect(how), discord.slash("try where"))
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 2)

    await discord.gateway.outage(GUILD)
    await bot.logged("outage in")
    assert "removed from" not in bot.log
    await discord.gateway.join(GUILD)
    await discord.gateway.remove(GUILD)
    await bot.logged("removed from")


async def test_commands_outlive_a_killed_bot(discord, bot):
    answer = await discord.slash("try slow", seconds=60, wait=False)
    bot.env["SYNC"] = "no"
    await bot.restart()
    with pytest.raises(Unanswered, match="exited"):
        await answer.wait()
    await discord.slash("try where")
    assert discord.application.syncs == [None]


async def test_a_burst_gets_its_own_answers(discord, bot):
    texts = [str(number) for number in range(600)]
    discord.replies.deadline = 30  # the machine's speed is not what is tested
    burst = [discord.slash("try echo", text=text, within=30) for text in texts]
    assert [answer.content for answer in await asyncio.gather(*burst)] == texts


async def test_a_wrong_token_is_refused(discord, tmp_path):
    bot = BotProcess(discord, tmp_path, SAMPLE, env={"DISCORD_TOKEN": "wrong"})
    with pytest.raises(BotExited, match="Improper token"):
        await bot.start()
