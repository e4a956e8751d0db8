import os

from reader.host.address import Address, read_address, write_address


def test_the_address_is_written_while_a_client_on_windows_reads_the_old_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAINREAD_HOME", str(tmp_path))
    replace, refusals = os.replace, [PermissionError(13, "Access denied")] * 3

    def refuse_at_first(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", refuse_at_first)
    write_address(address := Address("http://127.0.0.1:5000", "token", 1))
    assert read_address() == address
