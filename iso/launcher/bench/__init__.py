"""The parts of `tessera bench`: which scenes it draws, and what it makes of their times."""
