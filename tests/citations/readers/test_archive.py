import io
import struct
import zlib
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipFile, ZipInfo

import pytest

from citations.errors import InputError
from citations.readers import limits, unpack


def zipped(*names, method=ZIP_STORED):
    output = io.BytesIO()
    with ZipFile(output, "w", method) as archive:
        for number, name in enumerate(names):
            archive.writestr(name, f"text {number}")
    return output.getvalue()


def test_files_come_with_their_paths_and_junk_is_skipped():
    data = zipped("תיקים/ערר.txt", "תיקים/", "__MACOSX/._a.txt", "a/Thumbs.db", "~$a.docx", ".DS_Store")
    assert list(unpack("a.zip", data)) == [("תיקים/ערר.txt", b"text 0")]


@pytest.mark.parametrize("encoding", ["cp862", "utf-8"])
def test_hebrew_names_from_windows_and_macos_are_read(encoding):
    name = "ערר.txt".encode(encoding)
    data = zipped("n" * len(name)).replace(b"n" * len(name), name)
    assert list(dict(unpack("a.zip", data))) == ["ערר.txt"]


def test_a_name_in_the_unicode_field_is_read_on_every_python():
    entry, output = ZipInfo("???.txt"), io.BytesIO()
    field = struct.pack("<BI", 1, zlib.crc32(b"???.txt")) + "ערר.txt".encode()
    entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with ZipFile(output, "w") as archive:
        archive.writestr(entry, "text")
    assert list(dict(unpack("a.zip", output.getvalue()))) == ["ערר.txt"]


def test_a_name_never_points_outside_the_archive():
    data = zipped("../../a.txt", "/b.txt", "C:\\folder\\c.txt")
    assert list(dict(unpack("a.zip", data))) == ["a.txt", "b.txt", "folder/c.txt"]


def test_a_bad_entry_costs_only_itself():
    entries = dict(unpack("a.zip", zipped("a.txt", "inner.ZIP", "c.txt").replace(b"text 0", b"broken")))
    assert "damaged" in str(entries["a.txt"])
    assert "inside an archive" in str(entries["inner.ZIP"])
    assert entries["c.txt"] == b"text 2"


def test_a_locked_entry_says_so():
    data = bytearray(zipped("a.txt"))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert "password" in str(dict(unpack("a.zip", bytes(data)))["a.txt"])


def test_an_entry_whose_unpacking_cannot_be_bounded_is_refused():
    assert "unusual method" in str(dict(unpack("a.zip", zipped("a.txt", method=ZIP_BZIP2)))["a.txt"])


@pytest.mark.parametrize(("limit", "message"), [("MAX_ENTRIES", "entries"), ("MAX_UNPACKED_BYTES", "unpacks")])
def test_an_archive_past_a_limit_is_refused_before_any_entry(monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match=message):
        unpack("a.zip", zipped("a.txt", "b.txt"))


@pytest.mark.parametrize(
    ("data", "message"), [(b"no zip", "damaged"), (zipped("Thumbs.db"), "no files")], ids=["text", "junk"]
)
def test_an_archive_with_nothing_to_read_says_so(data, message):
    with pytest.raises(InputError, match=message):
        unpack("a.zip", data)
