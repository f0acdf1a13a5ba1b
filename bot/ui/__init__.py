"""Results as messages, and the options and buttons that commands share."""
