import os
import threading

import pytest

from citations.whole_files import replacing

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no such files")


def test_a_failure_leaves_the_earlier_file_and_nothing_else(tmp_path):
    (path := tmp_path / "out").write_bytes(b"earlier")
    with pytest.raises(RuntimeError), replacing(path) as file:
        file.write(b"half")
        raise RuntimeError
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"earlier")]


def test_a_missing_folder_is_reported_under_the_name_that_was_given(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"out\.csv"), replacing(tmp_path / "absent/out.csv"):
        pass


@posix_only
def test_a_link_and_the_files_permissions_stay(tmp_path):
    (path := tmp_path / "out").touch()
    path.chmod(0o640)
    (link := tmp_path / "link").symlink_to(path)
    with replacing(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o640)


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_bytes()), daemon=True)
    reader.start()
    with replacing(pipe) as file:
        file.write(b"new")
    assert pipe.is_fifo()
    reader.join()
    assert received == [b"new"]
