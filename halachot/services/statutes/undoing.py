"""Takes back what `answers` did, for the card's undo."""

from halachot.models import Alert, AmendmentAnswer, ReviewEvent
from halachot.services.desk import scope


def restore_answer(event: ReviewEvent) -> None:
    given = AmendmentAnswer.objects.filter(halacha=event.halacha_id, amendment=event.before["amendment"])
    if event.before["answer"]:
        given.update(answer=event.before["answer"])
    else:
        given.delete()
    Alert.objects.filter(pk__in=event.before["alerts"]).update(acknowledged_by=None, acknowledged_at=None, note="")


def restore_section(event: ReviewEvent) -> None:
    event.its_halacha.constructions.filter(key=event.before["section"]).update(correction=event.before["correction"])
    scope.follow_sections([event.its_halacha.pk])
