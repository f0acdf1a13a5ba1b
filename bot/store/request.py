"""Who is asking, and from where."""

from dataclasses import dataclass

from bot.rules.campaign import Campaign


@dataclass(slots=True)
class Request:
    id: int
    """The interaction's. It is also the id of whatever the command makes."""
    command: str
    user: int
    user_name: str
    home: int
    """The server; or the user, in a DM or a server that the bot has not joined."""
    channel: int = 0
    parent_channel: int = 0
    """The channel that holds a thread or forum post; otherwise the channel itself."""
    category: int | None = None
    category_known: bool = True
    """Just after a start, Discord may not yet have said where a thread's parent lies."""
    roles: frozenset[int] = frozenset()
    manages_server: bool = False

    @property
    def in_server(self) -> bool:
        return self.home != self.user

    def runs(self, campaign: Campaign) -> bool:
        return campaign.run_by(self.user, self.roles, self.manages_server)
