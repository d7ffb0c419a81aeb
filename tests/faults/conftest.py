import socket

import pytest
from huggingface_hub import constants

from tests.faults.hub import Hub
from tests.gui.conftest import application, user  # noqa: F401 (fixtures)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """The only address that can be reached. No model has been downloaded yet."""
    server, look_up = Hub(), socket.getaddrinfo

    def only_the_hub(host, port, *more, **named):
        assert (host, port) == ("127.0.0.1", server.server_port)
        return look_up(host, port, *more, **named)

    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, server.address)
    monkeypatch.setattr(socket, "getaddrinfo", only_the_hub)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name, value in {
        "HUGGINGFACE_CO_URL_TEMPLATE": template,
        "ENDPOINT": server.address,
        "HF_HOME": str(tmp_path / "hub-home"),
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "HF_HUB_OFFLINE": False,
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
    }.items():
        monkeypatch.setattr(constants, name, value)
    yield server
    server.close()
