import pytest

from citations.document import Document
from halachot.drafts.differences import Nearest
from halachot.drafts.fidelity import CitedText
from halachot.drafts.quotations import Credit
from halachot.drafts.reading import read_draft
from tests.library import CITE, OBJECTOR, ROOF

OTHER = "ע\"א 7002/10 זמורה נ' חלמיש"
FILLER = "ועוד דברים רבים נאמרו באותה פרשה. " * 70
TEXT = f'3. הכלל הוא כי {ROOF} (ראו ע"א 7002/10), ולא קודם לכן. {FILLER}\n4. ועוד נקבע כי {OBJECTOR}.'


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('חברת בע"מ שילמה 5 ש"ח למ"ר', []),
        ('נקבע ש"הכלל חל על בע"מ".', ['"הכלל חל על בע"מ"']),
        ('נקבע: "המונח "מימוש" רחב" ועוד', ['"המונח "מימוש" רחב"']),
        ("נקבע: ”...הכלל חל“ וגם ״כך״", ["”...הכלל חל“", "״כך״"]),
        ('מרכאה "פתוחה ואחריה "ציטוט".', ['"ציטוט"']),
    ],
)
def test_quotation_marks_are_told_from_abbreviations(text, quoted):
    assert [text[start:end] for start, end in Document(text).quotations] == quoted


@pytest.mark.parametrize(
    ("text", "credit"),
    [
        ('כבר נפסק כי "{q}" ({c}).', Credit.SURE),
        ('"{q}." [ההדגשה שלי] (ראו: {c}).', Credit.SURE),
        ('ב{c} נקבע כי "{q}".', Credit.SURE),
        ('ב{c} נקבע כי תכנית מתאר מפורטת "{q}".', Credit.SURE),
        ('וכך נפסק ב{c}:\n"{q}.\nוכך ננהג."', Credit.SURE),
        ('וכך נפסק:\n"{q}".\n{c}.', Credit.SURE),
        ('העורר טוען כי ב{c} נקבע ש"{q}".', Credit.SURE),
        ('השאלה הוכרעה ב{c}. בית המשפט קבע כי "{q}".', Credit.DOUBTFUL),
        ('כבר נפסק כי "{q} ({c})."', Credit.DOUBTFUL),
        ('העורר טען כי "{q}" (ראו: {c}).', Credit.PARTY),
        ('ב{c} (3.3.2015) טען המערער כי "{q}".', Credit.PARTY),
        ('סעיף 7 לתוספת השלישית קובע: "{q}" (ראו: {c}).', Credit.DOCUMENT),
        ('בסעיף 7 לחוק נקבע כי "{q}" (ראו: {c}).', Credit.DOCUMENT),
        ('ב{c} נדון סעיף 7, הקובע כי "{q}".', Credit.DOCUMENT),
        ('ידוע כי "{q}" (סעיף 7 לחוק; {c}).', Credit.DOCUMENT),
        ('במכתב נכתב: "{q}". ב{c} נדונה גדר חיה גבוהה.', Credit.DOCUMENT),
        ('השאלה הוכרעה ב{c}. בית המשפט קמא קבע כי "{q}".', Credit.PARTY),
        ('זהו "גלגול שלישי" ({c}).', None),
    ],
)
def test_a_quotation_is_credited_to_whoever_is_said_to_speak(text, credit):
    draft = read_draft(text.format(q=ROOF, c=CITE))
    assert [quotation.credit for quotation in draft.quotations] == ([credit] if credit else [])


def test_a_citation_inside_a_quotation_is_not_its_source():
    [quotation] = read_draft(f'נפסק כי "{ROOF} (ראו {OTHER})." ({CITE}).').quotations
    assert (quotation.sources, quotation.credit) == ((1,), Credit.SURE)


def test_each_quotation_goes_to_its_own_citation():
    draft = read_draft(f'נפסק כי "{ROOF}" ({CITE}), וכי "{OBJECTOR}" ({OTHER}).')
    assert [(one.text, one.sources) for one in draft.quotations] == [(ROOF, (0,)), (OBJECTOR, (1,))]


@pytest.mark.parametrize(
    "quotation",
    [
        "היטל השבחה בשל זכויות בנייה... ישולם רק במועד הוצאת היתר",
        "[ההיטל] בשל זכויות בנייה על הגג ישולם [...] במועד",
        "על הגג ישולם **רק** [ההדגשה אינה במקור] במועד הוצאת היתר",
        "זכויות בנייה על הגג (של הבית המשותף – ת.א.) ישולם רק במועד",
        "במועד הוצאת היתר הבנייה, ולא קודם לכן",
        f"{ROOF} [...] {OBJECTOR}",
    ],
    ids=["ellipsis", "bracketed change", "emphasis", "signed remark", "references left out", "long omission"],
)
def test_marked_changes_are_allowed(quotation):
    assert CitedText(TEXT).holds(quotation)


@pytest.mark.parametrize(
    ("quotation", "changes"),
    [
        (ROOF.replace("הגג", "הקרקע"), [("הקרקע", "הגג")]),
        (ROOF.replace("רק ", ""), [("", "רק")]),
        (ROOF.replace("ישולם", "לא ישולם"), [("לא", "")]),
        (ROOF.replace("הגג", "הגג (בלבד)"), [("בלבד", "")]),
        (ROOF.replace("הבנייה", "האכלוס"), [("האכלוס", "הבנייה")]),
    ],
)
def test_an_unmarked_change_is_shown(quotation, changes):
    assert not CitedText(TEXT).holds(quotation)
    assert [(one.draft, one.ruling) for one in Nearest(TEXT).difference(quotation).stretches if one.differs] == changes


@pytest.mark.parametrize("quotation", ["מתנגד ... רשאי להעלות בערר טענות חדשות", "רשאי להעלות בערר טענות חדשות"])
def test_a_quotation_that_loses_a_not_shows_that_very_word(quotation):
    assert not CitedText(TEXT).holds(quotation)
    assert Nearest(TEXT).difference(quotation).sentences(str) == ["The draft leaves out “אינו”."]


def test_a_quotation_that_is_like_nothing_has_no_difference():
    assert Nearest(TEXT).difference("גדר חיה גבוהה דינה כקיר על הגג") is None
