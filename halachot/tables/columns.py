"""The columns of a table of halachot, and how people spell their names and values, in English and in Hebrew."""

import re
import unicodedata

REQUIRED = ("case", "rule_statement")


def spelling(text: str) -> str:
    """Letters and digits alone, without a bracketed remark: `Rule statement (required)` is `rule_statement`."""
    return re.sub(r"\([^()]*\)|[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()


def _by_spelling(**spellings: str) -> dict[str, str]:
    return {spelling(each): name for name, others in spellings.items() for each in (name, *others.split(","))}


COLUMNS = _by_spelling(
    external_id="מזהה חיצוני, מספר חיצוני",
    id="מזהה, מזהה הלכה, מספר הלכה",
    case="case number, citation, docket, ruling, תיק, מספר תיק, מס' תיק, מספר התיק, הליך, מספר הליך, מספר ההליך,"
    "פסיקה, פסק דין, פסק הדין, פסק דין / החלטה, אזכור, מראה מקום",
    rule_statement="rule, halacha, statement, הלכה, ההלכה, נוסח, נוסח ההלכה, נוסח הלכה, ניסוח ההלכה, כלל, הכלל,"
    "נוסח הכלל",
    supporting_quote="quote, quotation, ציטוט, הציטוט, ציטוט תומך, הציטוט התומך, מובאה",
    review_status="status, סטטוס, מצב, סטטוס בדיקה, מצב בדיקה, מצב הבדיקה, סטטוס אישור, מצב אישור",
    role="תפקיד, סוג, סוג ההלכה, סוג הלכה, תפקיד ההלכה",
    tags="tag, תגיות, תגים, תגית, נושאים",
    paragraph="para, פסקה, פיסקה, מספר פסקה, מס' פסקה",
)

STATUSES = _by_spelling(
    pending_review="pending, ממתין, ממתינה, בהמתנה, ממתין לבדיקה, ממתינה לבדיקה, ממתין לאישור, ממתינה לאישור,"
    "ממתין לסקירה, ממתינה לסקירה, ממתינה להכרעה, ממתינה לעיון, לבדיקה",
    approved="אושר, אושרה, מאושר, מאושרת",
    published="פורסם, פורסמה, מפורסם, מפורסמת",
    rejected="נדחה, נדחתה, דחוי, דחויה",
)

ROLES = _by_spelling(
    holding="ratio, הלכה, הלכה מהותית, קביעה, הכרעה, טעם ההכרעה, רציו",
    interpretive="interpretative, פרשני, פרשנית, פרשנות, הלכה פרשנית",
    procedural="דיוני, דיונית, הלכה דיונית, סדרי דין, פרוצדורלי, פרוצדורלית",
    application="יישום, ישום, יישומי, יישומית",
    obiter="obiter dictum, אמרת אגב, הערת אגב, אוביטר",
)
