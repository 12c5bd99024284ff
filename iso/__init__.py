"""The host tools."""
