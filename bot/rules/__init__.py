"""The rules core. Pure: it is handed its state and its dice, and returns new state."""
