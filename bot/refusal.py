"""The one error that players see."""


class Refusal(Exception):
    """A request that is turned down, having changed nothing.

    The message is plain text, never markup. It names the cause and says what to do next.
    """
