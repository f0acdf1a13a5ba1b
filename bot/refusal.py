"""The one error that players see."""


class Refusal(ValueError):
    """A request that is turned down, having changed nothing.

    The message is plain text, never markup. It names the cause and says what to do next.
    As a ValueError, one raised in a validator is reported with the name of its field.
    """
