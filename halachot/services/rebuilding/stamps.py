"""The settings in force, and short digests by which a rebuild knows what has changed."""

import hashlib

from django.conf import settings

from citations import statutes, subjects
from citations.analysis import READER_VERSION
from citations.services import second_reading
from halachot import families, matching, policy, worth
from halachot.matching.linker import Wording


def thresholds() -> policy.Thresholds:
    return policy.Thresholds(
        auto_approve=settings.HALACHA_CORROBORATION_AUTO_APPROVE,
        min_cites=settings.HALACHA_CORROBORATION_MIN_CITES,
        count_own=settings.HALACHA_CORROBORATION_COUNT_OWN,
        model_may_corroborate=settings.LLM_MAY_CORROBORATE,
    )


def digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def wording_stamp(fingerprint: str, rule: str, quote: str, wording: Wording) -> str:
    """While a halacha's `read_as` is this, reading its ruling again would give the same wording."""
    return digest(READER_VERSION, matching.VERSION, fingerprint, rule, quote, *map(str, wording))


def assessment_stamp() -> str:
    versions = (package.VERSION for package in (matching, families, policy, statutes, subjects, worth))
    return digest(thresholds(), *versions, second_reading.stamp())
