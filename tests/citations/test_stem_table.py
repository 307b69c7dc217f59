import tomllib

import pytest

from citations.stem_table import build_table, main

# Fictional.
RULING = (
    "השופט א' זמירוני כתב לזמירוני וזמירוני.\n"
    "המרפסת נסגרה. מרפסות רבות נסגרו. מרפסת אחת נותרה. במרפסת יש גגון. גגונים אסורים, והגגון הוסר.\n"
)


def test_inflections_share_a_stem_and_a_commoner_stem_is_less_rare():
    table = build_table([RULING] * 10)
    assert table["מרפס"] < table["גגונ"]
    assert "מרפסת" not in table


def test_names_and_words_of_few_rulings_are_left_out():
    table = build_table([RULING] * 10 + ["בריכה, הבריכה ובריכות."])
    assert not [stem for stem in table if "זמיר" in stem or "בריכ" in stem]


def test_the_command_prints_a_table_that_the_normaliser_can_load(tmp_path, capsys):
    for number in range(10):
        (tmp_path / f"{number}.txt").write_text(RULING, encoding="utf-8")
    main([str(tmp_path)])
    table = tomllib.loads(capsys.readouterr().out)
    assert [float(rarity) for rarity, stems in table.items() if "מרפס" in stems.split()] == [0.5]


def test_a_folder_with_too_few_rulings_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([str(tmp_path)])
    assert "at least 10" in capsys.readouterr().err
