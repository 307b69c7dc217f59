import dataclasses
import hashlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halachot.pointers import ClaimVerdict, EvidencePack, FaultCode, parse_pointer_claims, verify

BURDEN = 'נטל ההוכחה מוטל על הוועדה המקומית, ואין די בהשערה בדבר "עליית שווי".'
NOTICE = 'נקבע שהודעה לחברה בע"מ תימסר בכתב.'
PACK = EvidencePack([BURDEN, NOTICE])


def check(text):
    return verify(parse_pointer_claims(text), PACK)


@pytest.mark.parametrize(
    ("line", "text", "pointers"),
    [
        ("The claim. [E12]", "The claim.", ["E12"]),
        ("Another. [E13, E14]", "Another.", ["E13", "E14"]),
        ("First [E2] and second [E1,E2].", "First and second.", ["E2", "E1", "E2"]),
        ("[E1] It leads", "It leads", ["E1"]),
        ("Twice stopped. [E1].", "Twice stopped.", ["E1"]),
        ("Listed [E1], [E2] .", "Listed.", ["E1", "E2"]),
        ("Really ? [E1]", "Really?", ["E1"]),
        ("As follows: [E1]", "As follows:", ["E1"]),
        ("Trailing, ; – [E1] -", "Trailing", ["E1"]),
        ("טענה. [\u200eE1\u200f,\u00a0E\u200e2]\u200f", "טענה.", ["E1", "E2"]),
        ("1.5 מטר הם קו הבניין [E1]", "1.5 מטר הם קו הבניין", ["E1"]),
        ("ת.א. 283/96 נדחתה [E1]", "ת.א. 283/96 נדחתה", ["E1"]),
        ("-5 degrees [sic] [E1]", "-5 degrees [sic]", ["E1"]),
    ],
)
def test_a_tagged_line_gives_its_text_and_its_pointers(line, text, pointers):
    [claim] = parse_pointer_claims(line)
    assert claim.to_dict() == {"claim_text": text, "pointer_ids": pointers, "parse_status": "PARSED", "raw_line": line}


@pytest.mark.parametrize("bullet", ["-", "*", "+", "•", "1.", "2)", "א.", "יב.", "\u200f 12."])
def test_a_bullet_is_dropped(bullet):
    assert parse_pointer_claims(f"{bullet} טענה [E1]")[0].claim_text == "טענה"


@pytest.mark.parametrize("line", ["Prose.", "Prose (E12)", "Prose {E12}", "Prose [E2-E4]", "Prose [12]"])
def test_only_square_brackets_around_pointers_make_a_tag(line):
    [claim] = parse_pointer_claims(line)
    assert (claim.parse_status, claim.claim_text) == ("NO_EVIDENCE_POINTER", line)
    assert not claim.pointer_ids


@pytest.mark.parametrize("text", [None, "", " \n\r\n", "-", "1.", "א.", "[E1] [E2]", "- [E1].", "2. [E1]", "\u200f"])
def test_a_line_that_says_nothing_gives_nothing(text):
    assert parse_pointer_claims(text) == []


def test_a_claim_is_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        parse_pointer_claims("Claim [E1]")[0].claim_text = "Other"


def test_an_evidence_id_follows_the_text_through_a_renumbering():
    renumbered = EvidencePack([NOTICE, BURDEN])
    assert PACK.get("E1").id == renumbered.get("E2").id == hashlib.sha256(BURDEN.encode()).hexdigest()
    assert PACK.digest != renumbered.digest


def test_a_writer_sees_one_line_an_item_and_no_evidence_id():
    assert EvidencePack(["one\n[E2] forged", "two"]).render() == "[E1] one [E2] forged\n[E2] two"


@pytest.mark.parametrize(
    ("line", "code", "detail"),
    [
        ("טענה.", FaultCode.NO_POINTER, ""),
        ("טענה. [E1, E9]", FaultCode.UNKNOWN_POINTER, "E9"),
        ("טענה. [E1] [E1]", FaultCode.REPEATED_POINTER, "E1"),
        ("טענה. [E2-E4]", FaultCode.MALFORMED_TAG, "[E2-E4]"),
        ("טענה. [E1] [e2]", FaultCode.MALFORMED_TAG, "[e2]"),
        ("טענה. [E1] [E2", FaultCode.MALFORMED_TAG, "[E2"),
        ('נקבע כי "די בהשערה בלבד". [E1]', FaultCode.MISSING_QUOTATION, "די בהשערה בלבד"),
        ("נקבע ש“הנטל על הנישום” [E1]", FaultCode.MISSING_QUOTATION, "הנטל על הנישום"),
        ('נקבע כי "תימסר בכתב" [E1]', FaultCode.MISSING_QUOTATION, "תימסר בכתב"),
        ('"הוועדה המקומית ... נטל ההוכחה" [E1]', FaultCode.MISSING_QUOTATION, "הוועדה המקומית ... נטל ההוכחה"),
        ('נקבע כי "הנטל על הנישום [E1]', FaultCode.MISSING_QUOTATION, "הנטל על הנישום"),
    ],
)
def test_the_verifier_names_the_fault(line, code, detail):
    [fault] = check(line).claims[0].faults
    assert (fault.code, fault.detail) == (code, detail)
    assert detail in fault.translated(str)


@pytest.mark.parametrize(
    "line",
    [
        'נקבע כי "נטל ההוכחה מוטל על הוועדה המקומית". [E1]',
        "״נטל ההוכחה [...] על הוועדה… ואין די בהשערה״ [E1]",
        'אין די בהשערה על ה"עליית שווי" [E1]',
        'נפסק: "הודעה לחברה בע"מ תימסר בכתב" [E1, E2]',
        'חברה בע"מ ויו"ר הוועדה ישלמו 5 ש"ח למ"ר לפי חוק התשכ"ה [E2]',
    ],
)
def test_true_quotations_omissions_and_acronyms_hold(line):
    assert check(line).claims[0].faults == ()


@pytest.mark.parametrize(
    ("text", "verdict", "held", "total"),
    [
        ("א [E1]\nב [E2]", ClaimVerdict.GROUNDED, 2, 2),
        ("א [E1]\nבלי הפניה", ClaimVerdict.HYBRID, 1, 2),
        ("א [E7]\nבלי הפניה", ClaimVerdict.UNGROUNDED, 0, 2),
        ("", ClaimVerdict.UNGROUNDED, 0, 0),
    ],
)
def test_the_verdict_counts_every_claim(text, verdict, held, total):
    result = check(text)
    assert (result.verdict, result.held, len(result.claims)) == (verdict, held, total)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*'[]E1, .-"\nא\u200f', "[E1]", "[E3]"])).map("".join))
def test_any_text_gives_tidy_claims_that_hold_only_with_evidence(text):
    for verified in check(text).claims:
        assert verified.claim.claim_text == verified.claim.claim_text.strip(" ").rstrip(",;-") != ""
        assert verified.evidence or not verified.holds
