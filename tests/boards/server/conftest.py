from support.fixtures import quick_bots_and_no_server_left  # noqa: F401
