"""The rule sets, gear and bestiary, read through importlib.resources."""
