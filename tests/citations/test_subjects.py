import pytest

from citations import vocabulary
from citations.subjects import WEIGHTS, subject_in
from citations.terms import Area, LegalSubject
from tests.halachot.generality.test_vocabulary import first_form


def test_each_phrase_shows_its_subject_in_its_example():
    wrong = [
        entry["phrase"]
        for subject, table in vocabulary.load("subjects").items()
        for kind in WEIGHTS
        for entry in table.get(kind, [])
        if subject_in(table["example"].format(first_form(entry["phrase"], False)), Area.PLANNING) != subject
    ]
    assert wrong == []


def test_every_subject_has_words_and_every_area_is_a_subject():
    assert set(vocabulary.load("subjects")) == set(LegalSubject) >= {area.value for area in Area}


@pytest.mark.parametrize(
    ("words", "area", "subject"),
    [
        ("רשות ערעור תינתן במשורה גם בעניין היתר בנייה", "licensing", "procedure"),
        ("היטל השבחה חל על החוכר", "criminal", "betterment_levy"),
        ("תכנית תפורש לפי לשונה", "betterment_levy", "betterment_levy"),
        ("תכנית תפורש לפי לשונה", "civil", ""),
        ("ועדת הערר תכבד את זכות הטיעון", "planning", "planning"),
        ("כל גוף יכבד את זכות הטיעון", "planning", "administrative"),
        ("הוועדה המקומית תוציא צו הריסה לפי חוק התכנון והבנייה", "planning", "enforcement"),
        ("סעיף 208 לחוק התכנון והבנייה חל גם על קבלן", "planning", "enforcement"),
        ("סעיף 200 לחוק התכנון והבנייה יפורש בצמצום", "compensation", "compensation"),
        ("התוספת השלישית לחוק בתי משפט מנהליים תפורש בצמצום", "administrative", ""),
        ("הצמדת גג בבית משותף אינה מקנה זכויות בנייה", "civil", "land"),
        ("", "planning", ""),
    ],
)
def test_the_words_decide_and_the_ruling_only_tells_what_an_everyday_word_means(words, area, subject):
    assert subject_in(words, area) == subject
