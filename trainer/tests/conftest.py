import pytest

import support
import tiny_models


@pytest.fixture(scope="session")
def folders(tmp_path_factory):
    return {kind: tiny_models.save(kind, tmp_path_factory.mktemp(kind)) for kind in tiny_models.KINDS}


@pytest.fixture(scope="session", params=tiny_models.KINDS)
def folder(request, folders):
    return folders[request.param]


@pytest.fixture(scope="session")
def locked(folder, tmp_path_factory):
    out = tmp_path_factory.mktemp("locked")
    return out, support.trained(folder, out)


@pytest.fixture
def engine(folder, locked):
    return support.engine_for(folder, locked=locked[0])
