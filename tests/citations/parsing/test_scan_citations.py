import json

import pytest
from django.core.management import CommandError, call_command

TEXT = "ראו ע\"א 9001/20 דקלי נ' צורן (3.2.2021).\r\nכך נקבע בעניין דקלי."  # fictional


def test_each_mention_is_a_json_line_that_indexes_the_file(tmp_path, capsys):
    file = tmp_path / "ruling.txt"
    file.write_bytes(TEXT.encode())
    call_command("scan_citations", str(file))
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(TEXT[row["start"] : row["end"]], row["form"], row["key"]) for row in rows] == [
        ("9001/20", "full", "עא|9001-20"),
        ("עניין דקלי", "short", "עא|9001-20"),
    ]
    assert set(rows[0]) == {"file", "start", "end", "form", "key", "treatment", "voice", "cue", "unread"}


def test_a_missing_file_fails_the_command_after_the_rest_are_scanned(tmp_path, capsys):
    file = tmp_path / "ruling.txt"
    file.write_bytes(TEXT.encode())
    with pytest.raises(CommandError):
        call_command("scan_citations", str(tmp_path / "missing.txt"), str(file))
    output = capsys.readouterr()
    assert "missing.txt" in output.err
    assert len(output.out.splitlines()) == 2
