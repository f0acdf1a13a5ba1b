"""A bot that uses each part of the loopback Discord, for its own tests."""

import asyncio
import io
import os

import discord
from discord import app_commands, ui

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), guild_ready_timeout=0.05)
tree = app_commands.CommandTree(client)
try_ = app_commands.Group(name="try", description="Try something")
tree.add_command(try_)


class Form(ui.Modal, title="Form"):
    name = ui.Label(text="Name", component=ui.TextInput())

    async def on_submit(self, interaction):
        await interaction.response.send_message(f"hello {self.name.component.value}")


class Buttons(ui.View):
    @ui.button(label="Apply")
    async def apply(self, interaction, _):
        await interaction.response.edit_message(content=f"by {interaction.user.name}", view=None)

    @ui.button(label="Form")
    async def form(self, interaction, _):
        await interaction.response.send_modal(Form())


@try_.command()
async def echo(interaction, text: str, times: int = 1):
    await interaction.response.send_message(text * times, view=Buttons())


@echo.autocomplete("text")
async def shout(_, typed: str):
    return [app_commands.Choice(name=typed.upper(), value=typed)]


@try_.command()
async def where(interaction):
    facts = (
        interaction.guild_id,
        interaction.permissions.manage_guild,
        interaction.is_guild_integration(),
    )
    await interaction.response.send_message(str(facts))


@try_.command()
async def mention(interaction, user: discord.Member, role: discord.Role):
    await interaction.response.send_message(f"{user.display_name} {role.id}")


@try_.command()
async def reverse(interaction, file: discord.Attachment):
    backwards = discord.File(io.BytesIO((await file.read())[::-1]), file.filename)
    await interaction.response.send_message(file=backwards)


@try_.command()
async def slow(interaction, seconds: float = 0.0):
    await interaction.response.defer(ephemeral=True)
    await asyncio.sleep(seconds)
    await interaction.followup.send("first")
    await interaction.followup.send("second")
    await interaction.edit_original_response(content="edited")


@try_.command()
async def retract(interaction):
    await interaction.response.defer()
    await interaction.delete_original_response()
    await interaction.followup.send("no", ephemeral=True)


@client.event
async def setup_hook():
    if os.environ.get("SYNC") != "no":
        await tree.sync()


@client.event
async def on_guild_remove(guild):
    print("removed from", guild.id)


@client.event
async def on_guild_unavailable(guild):
    print("outage in", guild.id)


def main():
    client.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
