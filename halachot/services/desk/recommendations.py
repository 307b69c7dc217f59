"""Staff recommend a decision or a wording. The chair accepts it, and the decision is then hers."""

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from citations.errors import InputError, gettext_noop
from citations.permissions import DECIDE, MAINTAIN, require
from halachot.models import Halacha, Recommendation, ReviewEvent
from halachot.services.card.decisions import ALLOWED_FROM, Rewording
from halachot.services.card.family_decisions import FamilyDecision, decide_family
from halachot.services.card.versions import StaleCard, changes_since, version_of

Action = ReviewEvent.Action
RECOMMENDED = (Action.APPROVE, Action.REJECT, Action.EDIT)


def recommend(
    halacha_id: int, action: str, actor: User, version: str, *, rule: str = "", rejection: str = "", reason: str = ""
) -> Recommendation:
    """It replaces the author's earlier one. `version` is that of the card on which it was written."""
    require(actor, MAINTAIN)
    if changes := changes_since(halacha_id, version):
        raise StaleCard(changes)
    halacha, rejects = Halacha.objects.get(pk=halacha_id), action == Action.REJECT
    rule = rule.replace("\r\n", "\n").strip()
    if rejects or rule == halacha.rule_statement.replace("\r\n", "\n").strip():
        rule = ""
    if action not in RECOMMENDED or halacha.review_status not in ALLOWED_FROM[action]:
        raise InputError(gettext_noop("This cannot be done to a halacha in its present status."))
    if rejects and not (rejection in ReviewEvent.Rejection.values or reason.strip()):
        raise InputError(gettext_noop("A rejection needs a reason."))
    if action == Action.EDIT and not rule:
        raise InputError(gettext_noop("Nothing was changed."))
    said = {"rule_statement": rule, "rejection": rejection if rejects else "", "reason": reason.strip()}
    return Recommendation.objects.create(halacha=halacha, author=actor, action=action, version=version, **said)


def unanswered() -> QuerySet[Recommendation]:
    """Each author's latest on a halacha, until the chair has decided on it."""
    its = {"halacha": OuterRef("halacha")}
    replaced = Recommendation.objects.filter(author=OuterRef("author"), pk__gt=OuterRef("pk")).filter(**its)
    decided = ReviewEvent.objects.filter(action__in=ReviewEvent.DECISIONS, created_at__gt=OuterRef("created_at"))
    return Recommendation.objects.filter(~Exists(replaced), ~Exists(decided.filter(**its)))


def accept(halacha_id: int, recommendation_id: int, actor: User, members: dict[int, str]) -> FamilyDecision:
    """Only while the halacha and its evidence are as the author saw them. `members` is as in `decide_family`."""
    require(actor, DECIDE)
    advice = unanswered().filter(pk=recommendation_id, halacha=halacha_id).first()
    if advice is None or advice.version != version_of(halacha_id):
        raise InputError(gettext_noop("The recommendation is out of date, so nothing was saved."))
    credit = _("On the recommendation of %(name)s.") % {"name": advice.author.get_username()}
    draft = Rewording(advice.rule_statement, advice.halacha.supporting_quote) if advice.rule_statement else None
    values = {"reason": f"{credit} {advice.reason}", "rejection": advice.rejection, "draft": draft}
    return decide_family(halacha_id, advice.action, actor, advice.version, members, **values)
