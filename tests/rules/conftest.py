from tests.support.table import table  # noqa: F401
