"""Tessera's tests. `./tessera test` runs them."""
