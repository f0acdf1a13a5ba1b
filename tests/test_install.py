"""The `linkboy` script, installed far from the checkout: `make test-install`."""

import re
import subprocess
import sys

import pytest

from tests.loopback import BotProcess, Discord
from tests.loopback.process import CHECKOUT

pytestmark = pytest.mark.install


def run(*command):
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL)


def wheel(folder):
    # By way of the source distribution, so that a file left out of either is missed.
    run(sys.executable, "-m", "build", "--outdir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """What is committed, and no more."""
    return f"git+{CHECKOUT.as_uri()}"


@pytest.fixture(params=[wheel, git_url])
def scripts(request, tmp_path):
    """The bin folder of a new environment that has Linkboy and none of its extras."""
    package, scripts = request.param(tmp_path), tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", scripts.parent)
    run(scripts / "pip", "install", "--quiet", "-c", CHECKOUT / "constraints.txt", package)
    return scripts


async def test_an_installed_bot_plays_and_remembers(scripts, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    script, python = scripts / "linkboy", scripts / "python"
    async with (
        Discord() as discord,
        BotProcess(discord, tmp_path, script, python=python, cwd=tmp_path) as bot,
    ):

        async def say(command, **options):
            return (await discord.slash(command, within=60, **options)).text

        brakka = {"name": "Brakka", "class": "fighter", "scores": "15 9 13 8 10 11", "hp": 8}
        await say("sheet create", **brakka)
        assert re.match(
            r"Brakka · DEX check: \*\*\d+\*\* vs 10", await say("roll check", stat="dex")
        )
        assert "HP 8/8" in await say("sheet show")
        assert "3 effort into the next save · HP 5/8" in await say("save effort", points=3)
        morale = await say("morale", target="goblins", gm=True)
        assert re.match(r"Goblins · Morale: \*\*\d+\*\* vs 7", morale)
        odds = await discord.slash("odds", expression="2d6", within=60)
        assert [chart[:4] for chart in odds.files.values()] == [b"\x89PNG"]

        assert await bot.terminate() == 0
        assert "ERROR" not in bot.log
        await bot.start()
        assert "HP 5/8" in await say("sheet show")
        assert "+ 3 effort" in await say("save roll")

    demo = BotProcess(discord, tmp_path, script, args=["demo"], python=python, cwd=tmp_path)
    await demo.spawn()
    assert await demo.exited() == 1
    assert "The demo is an optional extra" in demo.log
