"""The sentences for the policy's reasons. Codes are stored, so that each user reads them in her language."""

from datetime import date
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from citations.models.choices import TREATMENTS
from citations.parsing import format_key

LINK_REASONS = {
    "adopts": _("Adopts the rule in its own voice."),
    "adopts_own": _("Adopts the rule; it is the committee's own decision."),
    "same_source": _("Another decision in the same docket or litigation is already counted."),
    "dismissed": _("The chair dismissed this link."),
    "party": _("A party's argument, as reported."),
    "below": _("The reasoning of the instance below, as reported."),
    "dissent": _("A dissent."),
    "unplaced": _("The ruling is divided, and does not show this opinion to be the majority's."),
    "compare": _("Cited only for comparison."),
    "no_stance": _("Mentions the ruling and takes no stance on the rule."),
    "ambiguous": _("Several rulings fit the citation."),
    "other_date": _("The cited date differs, so it may be another decision in the docket."),
    "other_details": _("The cited district or parties differ, so it may be another case."),
    "says_otherwise": _("The passage does not say what the rule says."),
    "second_reader_withheld": _("The second reader found no adoption here."),
    "second_reader_adopts": _("The second reader found an adoption, in words verified to be the majority's."),
    "second_reader_no_stance": _("The second reader found no stance on this rule in the discussion."),
    "second_reader_overruling": _("The second reader found an overruling, in words verified to be the majority's."),
    "second_reader_only": _("Only the second reader ties this passage to the rule, and its word does not count here."),
    "draft": _("The citing decision is a draft."),
    "source_reversed": _("The citing ruling was reversed or remanded, or is to be heard again."),
    "ocr_unconfirmed": _("It was read by OCR, and nobody has confirmed the details and this passage against the scan."),
    "earlier": _("The citing ruling is dated before the cited one."),
    "before_amendment": _("The citing ruling predates an amendment of the section, or has no date."),
    "former_law": _("The citing ruling calls the rule the former law."),
    "unidentified": _("The citing forum is not identified."),
    "same_litigation": _("A stage of the same litigation as the halacha's ruling."),
    "own_not_counted": _("The committee's own decisions are set not to count."),
    "negative": _("A negative treatment of this rule."),
    "confirmed": _("The chair confirmed this negative."),
    "overruling": _("Overruled by a forum that has the power."),
    "reported_overruling": _("Reports that a court or a statute overruled the rule."),
    "no_power": _("Departs from the rule, but has no power to overrule it."),
    "power_unknown": _("It is not known whether the forum has the power to overrule."),
    "no_single_halacha": _("The negative fits no single halacha of the ruling."),
    "second_reader_negative": _("Only the second reader found this; it waits for a person to confirm it."),
    "doubtful_wording": _("The wording of the negative is doubtful."),
    "unread_raised": _("The ruling was raised here, and the forum's answer was not recognised."),
    "unread_spoken_of": _("The forum speaks of the ruling in words that were not recognised."),
    "unread_turned": _("The forum states the rule and then turns, in words that were not recognised."),
    "unread_touched": _(
        "A paragraph that touches on the ruling states this rule, and no verdict on it was recognised."
    ),
    "unread_reheard": _("A further hearing or an enlarged panel takes the ruling up, and no verdict was recognised."),
    "unread_reported": _("The forum tells what the ruling held, and no verdict on it was recognised."),
    "answered": _("The forum's verdict on this rule is in another passage."),
    "reversed": _("The halacha's ruling was reversed on appeal."),
    "partly_reversed": _("The halacha's ruling was partly reversed on appeal."),
    "remanded": _("The halacha's case was remanded on appeal."),
    "further_hearing": _("A further hearing of the halacha's ruling was ordered."),
    "unread_result": _(
        "This may be a later stage of the halacha's case, and it is not seen to leave the ruling standing."
    ),
}

_AWAITS_SECOND_READER = _("The second reader has yet to read its wording or a citation of its ruling.")

HALACHA_REASONS = {
    "overruled": _("Overruled, according to %(docket)s."),
    "reversed": _("Its ruling was reversed in %(docket)s."),
    "negative": _("Negative treatment in %(docket)s: %(treatment)s."),
    "uncertain": _("A possible negative in %(docket)s waits to be assigned or dismissed."),
    "unread_discussion": _("A discussion in %(docket)s has no recognised verdict, and waits to be read."),
    "origin_fell": _("It restates a rule of %(origin)s, which was overruled according to %(docket)s."),
    "origin_doubted": _("It restates a rule of %(origin)s, which may have been overruled: see %(docket)s."),
    "origin_unread": _("It restates a rule of %(origin)s, whose discussion in %(docket)s has no recognised verdict."),
    "amended": _("It predates an amendment of %(section)s, in force from %(amended_on)s."),
    "superseded": _("The chair held it superseded by an amendment of %(section)s, in force from %(amended_on)s."),
    "demoted": _("It was demoted, and waits for the chair."),
    "reopened": _("The chair reopened it."),
    "deferred": _("The chair deferred it."),
    "edited": _("The chair edited it."),
    "undone": _("The chair undid a decision on it."),
    "no_text": _("Its ruling's text is not in the library."),
    "quote_not_found": _("Its quote was not found in the ruling."),
    "rule_reverses": _("The rule seems to reverse its quote."),
    "rule_differs": _("The rule seems to say something that its quote does not."),
    "rule_second_reader": _("The second reader finds that the rule departs from its quote."),
    "rule_disowned": _("The ruling seems to report or reject the quote, rather than hold it."),
    "rule_applied": _("It seems to speak of this case or its parties, rather than state a general rule."),
    "rule_finding": _("It seems to be a finding in this case, rather than a general rule."),
    "rule_facts": _("It seems to tell the facts of the case, rather than state a general rule."),
    "rule_result": _("It seems to be the result or an order, rather than a general rule."),
    "rule_remark": _("Its quote seems to be a remark: no words of a general rule were found in it."),
    "rule_fragment": _("Its quote seems to be a fragment, rather than a whole rule."),
    "rule_cropped": _("The quote leaves out a condition or an exception of the ruling's sentence."),
    "ruling_is_draft": _("Its ruling is a draft."),
    "ocr_unconfirmed": _("Its ruling was read by OCR, and nobody has confirmed the details and its quote."),
    "short": _("Sources: %(sources)s of the %(needed)s needed."),
    "partly_adopted": _("Its quote joins several rules, and each needs sources of its own."),
    "unsupported": _("No later ruling counts as a source."),
    "enough_sources": _("Independent sources: %(sources)s, with %(needed)s needed."),
    "awaits_second_reader": _AWAITS_SECOND_READER,
    "unread": _AWAITS_SECOND_READER,  # its code in events of version 0.1, which cannot be rewritten
    "switch_off": _("Corroborated, but automatic approval is switched off."),
    "ready": _("Corroborated; the next rebuild will approve it, once every import has ended."),
    "unassessed": _("Not yet assessed; it waits for the next rebuild."),
}


def explain(reason: dict[str, Any]) -> str:
    """One of an assessment's reasons as a sentence."""
    values = dict(reason)
    if "key" in reason:
        values |= {"docket": format_key(reason["key"]), "treatment": TREATMENTS[reason["treatment"]]}
    if "origin" in reason:
        values["origin"] = format_key(reason["origin"])
    if "amended_on" in reason:
        values["amended_on"] = date_format(date.fromisoformat(reason["amended_on"]))
    return str(HALACHA_REASONS[reason["code"]]) % values
