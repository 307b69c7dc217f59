"""A cited case: who it is, what stands against it, its report, and what the chair may do there."""
