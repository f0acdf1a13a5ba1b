"""Linkboy: a Discord dice and rules bot for old-school tabletop games."""
