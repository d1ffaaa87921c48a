import socket
import sys

import pytest

from vollschaf._boards.server.accounts import is_own_by_search, is_own_by_table, is_own_connection

# Linux can use the ways of Windows and of macOS too.
WAYS = [is_own_connection, is_own_by_table, is_own_by_search] if sys.platform == "linux" else [is_own_connection]


@pytest.mark.parametrize("is_own", WAYS)
def test_a_connection_is_ours_only_while_a_process_of_ours_holds_it(is_own):
    with socket.create_server(("127.0.0.1", 0)) as server:
        end = server.getsockname()
        with socket.create_connection(end) as line:
            start = line.getsockname()
            assert is_own(start, end)
            assert not is_own(("127.0.0.2", start[1]), end)
        assert not is_own(start, end)
