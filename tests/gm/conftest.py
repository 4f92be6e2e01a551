from tests.server.conftest import app, station  # noqa: F401
