"""`./tessera test`: the suites, the builds that they need, and the count at the end."""
