"""Changes a halacha's wording, for the chair or for an import."""

from halachot.models import Assessment, Halacha
from halachot.services.evidence.linking import pin_negatives
from halachot.services.records.creation import check_wording


def reword(halacha: Halacha, rule: str, quote: str) -> bool:
    """Call under the ruling's lock, with its links up to date; then save, log and link again.

    Returns whether the wording changed. A confirmation was of the old wording, and goes with it.
    """
    if (rule, quote) == (halacha.rule_statement, halacha.supporting_quote):
        return False
    pin_negatives(halacha.ruling_id)
    Assessment.objects.filter(pk=halacha.pk).update(arranged=False)  # it may now be of another family
    if quote != halacha.supporting_quote:
        halacha.paragraph = ""
    halacha.rule_statement, halacha.supporting_quote = rule, quote
    halacha.confirmed_by = ""
    check_wording(halacha)
    return True
