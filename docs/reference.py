"""Writes docs/commands.md from the command tree: `make reference`."""

from pathlib import Path

from discord import app_commands

from cogs import COGS

PAGE = Path(__file__).with_name("commands.md")
HEAD = """\
# Commands

`make reference` writes this page from the bot's own command tree. Options in brackets are optional.
"""


def command_entry(command: app_commands.Command) -> str:
    options = command.parameters
    usage = [o.display_name if o.required else f"[{o.display_name}]" for o in options]
    lines = [f"### {' '.join([f'/{command.qualified_name}', *usage])}", "", command.description, ""]
    lines += [f"- `{option.display_name}`: {option.description}" for option in options]
    return "\n".join(lines).strip()


def page() -> str:
    parts = [HEAD.strip()]
    for cog in COGS:
        walked = [c for c in cog(None).walk_app_commands() if isinstance(c, app_commands.Command)]
        if walked:
            parts += [f"## {cog.__doc__}", *map(command_entry, walked)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
