"""Builds a user's C program for a port, and packs its assets."""
