import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from citations.errors import InputError
from citations.readers import isolation, limits, load, read_bytes, read_file
from tests.citations.readers.test_formats import FIXTURES


def test_one_child_serves_file_after_file():
    assert isolation.call(os.getpid) == isolation.call(os.getpid) != os.getpid()


def test_plain_text_needs_no_child(monkeypatch):
    monkeypatch.delattr(isolation, "call")
    assert read_bytes("a.txt", "ערר".encode()) == "ערר"


def test_a_converter_that_aborts_costs_only_its_file():
    with pytest.raises(InputError, match="damaged"):
        isolation.call(os.abort)
    assert "9001/24" in read_file(FIXTURES / "ruling.doc")


def test_a_word_file_on_which_the_converter_aborts_is_refused():
    data = bytearray(load(FIXTURES / "ruling.doc"))
    data[4547] = 155
    with pytest.raises(InputError, match="damaged"):
        read_bytes("a.doc", bytes(data))


def test_a_converter_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.1)
    with pytest.raises(InputError, match="too long"):
        isolation.call(time.sleep, 600)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit of memory.")
def test_a_converter_cannot_take_more_than_its_memory():
    with pytest.raises(InputError, match="too much memory"):
        isolation.call(bytearray, limits.MAX_MEMORY_BYTES)


def test_files_are_read_where_there_is_no_resource_module(monkeypatch):
    isolation.end_idle_children()
    monkeypatch.setattr(isolation, "START", f"import sys; sys.modules['resource'] = None; {isolation.START}")
    assert "9001/24" in read_file(FIXTURES / "ruling.docx")
    isolation.end_idle_children()


def test_what_a_converter_prints_is_not_taken_for_its_answer():
    assert isolation.call(os.write, 1, b"noise") == 5


def test_each_thread_gets_its_own_answer():
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(lambda n: isolation.call(str, n), range(30))) == list(map(str, range(30)))
