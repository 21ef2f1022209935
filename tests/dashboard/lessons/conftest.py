import pytest

from dashboard.serving.cache import Cache
from dashboard.serving.store import Store
from dashboard.serving.studio import Studio


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    return Studio(Store(tmp_path_factory.mktemp("data")), Cache())
