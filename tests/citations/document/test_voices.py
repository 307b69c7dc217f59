import weakref

import pytest

from citations.document import Document
from tests.citations.treatment.reading import read, spell

RULE = "הפטור נבחן ביום המימוש (ראו: §)."
SUPREME = 'בבית המשפט העליון\nבר"ם 9001/22\nהמבקש: פלוני\nנ ג ד\nהמשיבה: הוועדה המקומית\nפסק-דין\n'
COMMITTEE = "ועדת הערר המחוזית\nערר 9002/22\nהעוררים: פלונים\nנגד\nהמשיבה: הוועדה המקומית\nהחלטה\n"
PARTS = (
    "רקע\n1. המבקש מכר את דירתו.\nפסק דינו של בית המשפט המחוזי\n2. {below}\n"
    "טענות הצדדים\n3. {party}\nדיון והכרעה\n4. {court}\nסוף דבר\n5. הבקשה נדחית."
)
PANEL = "השופט א' רון:\n1. {first}\nהשופטת ב' גל:\n1. {second}\nהשופט ג' דגן:\nאני מסכים לדעת השופטת גל.\n{closing}"
layouts = pytest.mark.parametrize("lay", [str, lambda text: text.replace("\n", " ")], ids=["lines", "one line"])


@pytest.mark.parametrize(
    ("passage", "voice"),
    [
        (f"לטענת העוררים, {RULE}", "party"),
        (f"המשיבה מדגישה כי {RULE}", "party"),
        (f"העוררים טוענים כי החיוב שגוי. עוד נטען כי {RULE}", "party"),
        (f"העוררים טוענים כי החיוב שגוי. בנוסף, {RULE}", "party"),
        (f"העוררים טוענים כי החיוב שגוי. דעתנו אחרת. {RULE}", "court"),
        ("הלכת § בוטלה, כך טוענת המערערת.", "party"),
        ("הטענה המרכזית בערעור היא שהלכת § שגויה.", "party"),
        (f"העוררת תוקפת את השומה בשני ראשים. ראשית, היא מופרזת. שנית, {RULE}", "party"),
        ("טענתה החלופית, כי מכוח § הפטור אישי, נזנחה.", "party"),
        (f"השמאי נשען על מכר בין קרובים. על כך עמד בית המשפט העליון: {RULE}", "court"),
        ("לפי הנטען בעתירה, § אינו חל.", "party"),
        (f"צודקת המשיבה כי {RULE}", "court"),
        (f"בית משפט קמא קבע כי {RULE}", "below"),
        (f"כפי שקבע בצדק בית משפט קמא, {RULE}", "court"),
        (f"השמאי המכריע סבר כי {RULE}", "below"),
        ("ועדת הערר הטילה ספק בנכונותו של §.", "below"),
        ("בהחלטה מושא הערעור אומצה הקביעה שב§.", "below"),
        ("בכתב הערר הועלתה גם הטענה שהפטור אישי, כפי שנפסק ב§.", "party"),
        (f"העורר מספר כי הוא חולה. אין בכך כדי להועיל. {RULE}", "court"),
        (f"המשיבה טענה כי העורר איחר. אין בכך כלום. {RULE}", "court"),
        (f"העורר טוען כי הוא פטור. הטענה אינה משכנעת. {RULE}", "court"),
        (f"העורר טוען כי הוא פטור. טענתו בדין יסודה. {RULE}", "court"),
        (f"1. העורר טוען כי הוא פטור.\n2. הפטור הוא חריג. {RULE}", "court"),
        (f"א. העורר טוען כי הוא פטור.\nב. בנוסף, {RULE}", "party"),
        ("נישום המבקש להסתמך על פטור חייב להוכיחו (ראו: §).", "court"),
        ("עוד ניסה המבקש להסתמך על §.", "party"),
        (f"העורר מבקש להקים מחסן בחצרו. {RULE}", "court"),
        ("העורר מבקש לבנות על הלכת §.", "party"),
        (f"אילו התקבלה עמדת המשיבה, איש לא היה פטור. {RULE}", "court"),
        (f"תמוה בעינינו שהמשיבה מעלה את הטענה. {RULE}", "court"),
        (f"העורר טוען כי הוא פטור. המשיבה לא ביקשה לחקור אותו. {RULE}", "party"),
        (f"לא נוכל להיעתר לעוררים. הם מבקשים פטור מלא. {RULE}", "court"),
        (f"עיינו בערר. הם מבקשים פטור מלא. {RULE}", "party"),
        (f"הצדדים טענו בהרחבה על הפטור. {RULE}", "court"),
        (f"טענת האפליה נטענה בעלמא. {RULE}", "court"),
        (f"תשובת המשיבה קצרה. {RULE}", "party"),
        ("דעת המיעוט בוועדה הייתה כי יש לסטות מ§.", "dissent"),
        ("לו נשמעה דעתי, היינו מבטלים את הלכת §.", "dissent"),
        ("אני בדעת יחיד. הלכת § שגויה.", "dissent"),
    ],
)
def test_reporting_words_give_the_voice_and_only_the_court_takes_a_stand(passage, voice):
    found = read(passage)
    assert (found.voice, found.treatment) == (voice, "followed" if voice == "court" else "mentioned")


@layouts
@pytest.mark.parametrize(("voice", "part"), [("below", "below"), ("party", "arguments"), ("court", "discussion")])
def test_a_heading_gives_its_part_a_voice(lay, voice, part):
    text = lay(SUPREME + PARTS.format(**dict.fromkeys(("below", "party", "court"), "הדירה נמכרה.") | {voice: RULE}))
    found = read(text)
    assert (found.voice, Document(spell(text)).part_at(found.start)) == (voice, part)


@layouts
@pytest.mark.parametrize(
    "closing",
    [
        "הוחלט ברוב דעות, כנגד דעתו החולקת של השופט רון, לדחות את הערעור.",
        "הוחלט ברוב דעות כאמור בפסק דינה של השופטת גל.",
        "הערעור נדחה אפוא ברוב דעות.",
    ],
)
def test_the_closing_lines_show_who_is_in_the_minority(lay, closing):
    first = lay(SUPREME + PANEL.format(first=RULE, second="דין הערעור להידחות.", closing=closing))
    second = lay(SUPREME + PANEL.format(first="דין הערעור להתקבל.", second=RULE, closing=closing))
    assert (read(first).voice, read(second).voice) == ("dissent", "court")


def test_a_unanimous_panel_has_no_minority():
    text = SUPREME + PANEL.format(first=RULE, second="אני מסכימה.", closing="הוחלט פה אחד כאמור.")
    assert read(text).treatment == "followed"


def test_a_committee_member_marked_as_the_minority_dissents():
    text = COMMITTEE + f"היו\"ר א' רון:\n1. הערר נדחה.\nהשמאי ב' גל (דעת מיעוט):\n2. {RULE}"
    assert read(text).voice == "dissent"


@pytest.mark.parametrize(("caption", "voice"), [(SUPREME, "below"), (COMMITTEE, "court")])
def test_the_district_court_is_below_the_supreme_court_and_not_below_a_committee(caption, voice):
    assert read(caption + f"1. בית המשפט המחוזי קבע כי {RULE}").voice == voice


@pytest.mark.parametrize(("lead", "voice"), [("העורר כתב כי", "party"), ("יפים הדברים שנאמרו ב¤:", "court")])
def test_a_citation_in_a_quotation_has_the_voice_of_whoever_quotes_it(lead, voice):
    assert read(f'{lead} "אני סבור כי {RULE}"').voice == voice


def test_harsh_words_quoted_from_a_case_are_not_aimed_at_it():
    assert read('ב§ נאמר: "הלכה זו שגויה ואין ללכת בה".').treatment == "followed"


def test_a_stage_of_the_same_litigation_is_no_precedent():
    assert read(SUPREME + "1. ערעור על פסק דינו של בית המשפט המחוזי ב§. פסק הדין שגוי.").treatment == "mentioned"


@pytest.mark.parametrize(
    ("body", "voice"),
    [
        (f"1. המשיבה טוענת כי דין הערר להידחות, שכן {RULE}", "party"),
        (f"1. לטענת המשיבה, אין ממש בערר משום ש{RULE}", "party"),
        (f"1. לשיטתה, השמאי אמנם דן בפטור, אך {RULE}", "party"),
        (f"1. העוררים טוענים כי החיוב שגוי.\n2. הדירה נמכרה.\n3. {RULE}\nדיון והכרעה\n4. הערר נדחה.", "party"),
        (f"טענות העוררים\n1. החיוב שגוי.\nמועד הפטור\n2. {RULE}\nדיון והכרעה\n3. הערר נדחה.", "party"),
        (f"תשובת המשיבה\n1. דין הערר להידחות. אין לקבל את הטענה, ו{RULE}\nדיון\n2. הערר נדחה.", "party"),
        (f"דיון\n1. אין שיהוי.\nטענות העוררים בעניין הפטור\n2. {RULE}\nהכרעה\n3. הערר נדחה.", "party"),
        (f"דיון\n1. אין שיהוי.\nטענות העוררים בעניין הפטור\n2. {RULE}\nסוף דבר\n3. הערר נדחה.", "court"),
        (f"1. העוררת מבקשת להפחית את החיוב, אולם {RULE}", "court"),
        (f"1. אשר לשיטת השומה, {RULE}", "court"),
        (f"1. לעמדת ועדה זו, {RULE}", "court"),
    ],
)
def test_a_committee_reports_arguments_over_paragraphs_and_under_headings(body, voice):
    assert read(COMMITTEE + body).voice == voice


@pytest.mark.parametrize("turn", ["הבקשה אינה מגלה עילה.", "הלכה היא, כי אין מעניקים רשות ערעור אלא בשאלה עקרונית."])
def test_any_listed_words_of_turning_open_the_discussion(turn):
    text = f"{SUPREME}טענות המבקש\n1. העונש חמור.\n2. {turn} {'העונש הולם את המעשים. ' * 30}"
    document = Document(text)
    assert document.part_at(len(text) - 5) == "discussion"
    assert document.is_court_speaking(text.index(turn) + len(turn) - 2)


def test_a_party_within_a_rule_that_the_court_states_does_not_speak():
    text = f"{SUPREME}1. הלכה היא, כי אין מעניקים רשות ערעור אלא אם עולה מטיעוני הצדדים טענה בעלת חשיבות ציבורית."
    assert Document(text).is_court_speaking(text.index("חשיבות"))


@pytest.mark.parametrize(
    "answered",
    [
        f"בהתייחס לטענת המבקש כי הפטור נבחן ביום אישור התכנית, אומר כי {RULE}",
        "המבקש טוען כי השמאי טעה. אין זה מדרכה של ערכאת ערעור להתערב בשומה (ראו: §).",
    ],
)
def test_the_answer_to_an_argument_in_the_discussion_is_the_courts(answered):
    text = SUPREME + PARTS.format(below="הדירה נמכרה.", party="הדירה נמכרה.", court=answered)
    assert read(text).voice == "court"


def test_a_document_is_freed_without_the_collector_of_cycles():
    document = Document(SUPREME + "1. המבקש טוען כי השומה שגויה.")
    assert document.speaker_at(len(document.text) - 3).voice == "party"
    left = weakref.ref(document)
    del document
    assert left() is None
