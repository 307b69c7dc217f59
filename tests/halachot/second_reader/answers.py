"""Answers for the local endpoint, and the rulings that they are about. All are fictional."""

import json

from tests.library import CITE, ROOF, add_ruling, fresh

ODD = "ויש בכך חידוש"  # "and that is new": sets one ruling apart from the others
ADOPTION = "ישולם רק במועד הוצאת היתר הבנייה"  # words of ROOF
# A verdict in made-up words, which no list of phrases will ever hold.
VERDICT = "הדברים הללו מצנפפים בעינינו עד מאוד"
SUPREME_DOCKET, DISTRICT_DOCKET = 'בר"ם 7500/19', 'עמ"נ 80009-01-19'
FAITHFUL = json.dumps({"faithful": True, "quote": ADOPTION, "sure": True})


def finding(treatment, quote=ADOPTION, rule=1, **fields):
    return {
        "rule": rule,
        "references": [1],
        "treatment": treatment,
        "quote": quote,
        "sure": True,
        "by": "self",
    } | fields


def answer(*findings, **fields):
    return json.dumps({"findings": findings} | fields)


def says(treatment, quote=ADOPTION, **fields):
    return answer(finding(treatment, quote, **fields))


def about(words, reply):
    """This reply for the question that has these words. Every other ruling follows, and every summary is faithful."""

    def choose(data):
        if words in data:
            return reply
        return FAITHFUL if "summary" in json.loads(data) else says("followed")

    return choose


def add_unread(docket=DISTRICT_DOCKET, *more):
    """A party relies on the rule, and the court answers in words that the first reader does not know."""
    return add_ruling(docket, f"לטענת המבקש, {ROOF} (ראו: {CITE}).", "דיון והכרעה", f"לדעתנו, {VERDICT}.", *more)


def status(halacha):
    return fresh(halacha).review_status


def reasons(halacha):
    return [reason["code"] for reason in fresh(halacha).assessment.reasons]


def alerts(halacha):
    return sorted(halacha.alerts.values_list("kind", flat=True))


def weighed(halacha, citing):
    link = halacha.links.get(citation__citing=citing)
    return link.effect, link.reason
