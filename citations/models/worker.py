from django.db import models


class Worker(models.Model):
    """A running worker's heartbeat. The time is the database's, so that hosts need not agree on it."""

    name = models.CharField(max_length=64, primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
