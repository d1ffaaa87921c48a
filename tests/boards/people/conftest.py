from support.fixtures import file, no_threads_as_in_jupyterlite_and_no_waiting  # noqa: F401
