"""Makes a pending halacha of a rule for which rulings cite a case."""

from django.contrib.auth.models import User

from citations.errors import InputError, gettext_noop
from citations.models import Citation
from citations.permissions import DECIDE, require
from citations.services.intake.importing import parse_case
from citations.services.locking import library_lock
from halachot.cases.rules import as_rule
from halachot.cases.spellings import Fit
from halachot.models import Halacha
from halachot.services.cases.identity import find_cases
from halachot.services.evidence.settling import reassess
from halachot.services.intake.placing import Homes
from halachot.services.records.creation import create_halachot


def halacha_from_citation(key: str, citation_id: int, actor: User) -> tuple[Halacha, bool]:
    """The halacha, and whether it is new.

    The citing ruling's words stand as its quote, so the policy approves nothing until the case's own text holds them.
    """
    require(actor, DECIDE)
    with library_lock():
        case = find_cases([key])[key]
        citation = Citation.objects.in_text().filter(pk=citation_id).exclude(proposition="").exclude(key="").first()
        if citation is None or case.fit(citation.key, citation.parties) is not Fit.SAME:
            raise InputError(gettext_noop("This passage has changed since the page was opened, so nothing was saved."))
        wording = as_rule(citation.proposition)
        if existing := Halacha.objects.filter(ruling__in=case.rulings, rule_statement=wording).first():
            return existing, False
        cited = parse_case(case.key)
        cited.parties, cited.cited_date = case.parties or citation.parties, case.date
        halacha = Halacha(
            ruling=citation.target or Homes([case.key]).choose(cited, wording),
            rule_statement=wording,
            supporting_quote=wording,
            origin=Halacha.Origin.PERSON,
            imported_case=case.full_citation,  # by which it finds its decision when the docket's texts arrive
        )
        create_halachot([halacha], actor.get_username(), actor, reason=citation.citing.full_citation)
        reassess([halacha.ruling_id], act=False)
    return halacha, True
