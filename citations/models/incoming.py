from pathlib import PurePosixPath

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.errors import InputError
from citations.models.batch import ImportBatch
from citations.models.ruling import CaseLaw


class Refusable(models.Model):
    """Keeps an error in English, so that each reader sees it in her own language."""

    failure = models.TextField(blank=True)
    failure_params = models.JSONField(default=dict)

    class Meta:
        abstract = True

    @property
    def error(self) -> InputError | None:
        return InputError(self.failure, **self.failure_params) if self.failure else None

    @error.setter
    def error(self, error: InputError | None) -> None:
        self.failure, self.failure_params = error.storable() if error else ("", {})

    @property
    def explanation(self) -> str:
        return self.error.translated(gettext) if self.error else ""


class IncomingFile(Refusable):
    """A file or an archive's entry for a worker, and what came of it. The error of a stored file is a warning."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting to be read")
        READING = "reading", _("Being read")
        ADDED = "added", _("Added to the library")
        UNCHANGED = "unchanged", _("Already in the library")
        WAITING = "waiting", _("Needs its docket")
        UNCLEAR = "unclear", _("May be a copy")
        NEEDS_OCR = "needs_ocr", _("Needs OCR")
        FAILED = "failed", _("Not imported")

    UNFINISHED = (State.QUEUED, State.READING)
    HELD = (State.WAITING, State.UNCLEAR, State.NEEDS_OCR)  # until a person answers

    batch = models.ForeignKey(ImportBatch, models.CASCADE, related_name="files", db_index=False)
    name = models.TextField(_("file name"))
    own = models.BooleanField(default=False)
    ocr = models.BooleanField(default=False)  # a person asked that every page be read from its picture
    sought = models.CharField(max_length=120, blank=True)  # the key of the missing ruling that it was uploaded for
    state = models.CharField(_("result"), max_length=10, choices=State, default=State.QUEUED)
    ruling = models.ForeignKey(CaseLaw, models.SET_NULL, null=True, related_name="+")
    opening = models.TextField(blank=True)  # its first lines, while it waits for a person to give its docket
    differences = models.JSONField(default=list)  # from `ruling`, while it waits for a person to say if it is a copy
    given = models.JSONField(default=dict)  # the details that a person gave for it

    class Meta:
        indexes = [
            models.Index(fields=["batch", "state"]),
            models.Index(fields=["id"], condition=Q(state="waiting"), name="file_waits_for_docket"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)


class IncomingContent(models.Model):
    """The bytes are in the database, where a worker on any host finds them, until the file is done with."""

    file = models.OneToOneField(IncomingFile, models.CASCADE, primary_key=True, related_name="content")
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.file)
