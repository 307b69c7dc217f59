import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citations.errors import InputError
from citations.search.highlights import excerpt, highlights
from citations.search.query import parse, split_citation
from citations.search.terms import index_text


def finds(typed, text):
    query, indexed = parse(typed), index_text(text)
    terms = set(indexed.terms.split())
    return all(clause & terms for clause in query.clauses) and all(p.is_in(indexed.words) for p in query.phrases)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("היטל השבחה", "בהיטלי ההשבחה"),
        ("בהיטלי ההשבחה", "היטל השבחה"),
        ("תכנית", "וכשהתוכניות"),
        ("בנייה", "הבניה"),
        ("ועדה", "לוועדות"),
        ("הֶיטֵּל", "היטל"),
        ("אורנית", "מאורנית"),
        ("תמא 38", "לפי תמ״א 38"),
        ("gmbh", "Solar GmbH"),
        ('"היטל השבחה"', "חיוב בהיטל־השבחה."),
        ("״תכנית מתאר״", "לפי תוכנית\nמתאר"),
        ('"ועדה מקומית"', "פנה לוועדה מקומית"),
        ('"לא יחול"', "ולא יחול"),
        ('"תמ"א 38"', 'מכוח תמ"א 38'),
        ("38/3", 'תמ"א 38/3'),
        ('"היטל', "היטל"),
    ],
)
def test_a_word_is_found_whatever_its_prefixes_and_spelling(typed, text):
    assert finds(typed, text)
    assert highlights(text, parse(typed))


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("היטל השבחה", "היטל ביוב"),
        ("מחסן", "חוסן"),
        ('"היטל השבחה"', "השבחה היטל"),
        ('"היטל השבחה"', "היטל בשל השבחה"),
        ('"של המבקש"', "של הוועדה, למשל המבקש"),
        ('"38 לחוק"', "סעיף 38 וסעיף 138 לחוק"),
        ("38/3", "סעיפים 3 ו-38"),
        ("abc", "אבג"),
    ],
)
def test_other_words_are_not_found(typed, text):
    assert not finds(typed, text)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(alphabet="היטלום \"״'*()-:^%_\\|&!aZİ9/\u200fְ😀", max_size=30))
def test_any_text_finds_itself_by_plain_terms(text):
    query = parse(text)
    assert all(re.fullmatch("[a-z0-9]+", term) for clause in query.clauses for term in clause)
    assert finds(" ".join(text.replace('"', " ").replace("״", " ").split()), text.replace('"', " ").replace("״", " "))
    excerpt(text, query)


def test_a_citation_is_taken_out_of_the_words():
    cited, rest = split_citation('פטור בבר"ם 7001/14')
    assert (cited.key, rest.split()) == ("ברמ|7001-14", ["פטור"])


def test_a_search_past_the_limits_is_refused():
    with pytest.raises(InputError, match="500 characters"):
        split_citation("א" * 501)
    with pytest.raises(InputError, match="40 words"):
        parse("אב " * 41)


def test_the_excerpt_is_where_the_words_meet():
    filler = "מילה אחרת לגמרי. " * 60
    cut = excerpt(f"היטל {filler} חויב בְּהֶיטֵלי ההשבחה כדין {filler}", parse("היטל השבחה"))
    assert "בְּהֶיטֵלי ההשבחה" in cut
    assert cut[0] == cut[-1] == "…"
