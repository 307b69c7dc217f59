"""The Supreme Court's decisions site: asking it, and choosing among what it lists. Plain Python."""
