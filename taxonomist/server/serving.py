"""Listening for requests."""

import os
import socket
from collections.abc import Callable

from aiohttp import web

from taxonomist.core.errors import RefusedError
from taxonomist.server.calls import Calls
from taxonomist.server.following import Follower
from taxonomist.server.guards import MEGABYTE, Access, guard


class Server:
    """Takes its port and checks its options at once, before the long work of learning."""

    def __init__(self, host: str, port: int, access: Access) -> None:
        self._access = access
        self._guard = guard(access)
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self._socket = socket.create_server((host, port), family=family)
        except OSError as error:
            cause = (
                os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
            )
            raise RefusedError(f"Cannot listen on {host}, port {port}: {cause.lower()}.") from error
        address, port = self._socket.getsockname()[:2]
        self.url = f"http://{f'[{address}]' if ':' in address else address}:{port}/v1/"

    def run(self, follower: Follower, ready: Callable[[], None]) -> None:
        """Until the program is interrupted or told to end."""
        application = web.Application(
            middlewares=[self._guard], client_max_size=self._access.request_megabytes * MEGABYTE
        )
        application.add_routes(Calls(follower, self._access.learning).routes())
        web.run_app(
            application,
            sock=self._socket,
            print=lambda _: ready(),
            access_log=None,
            auto_decompress=False,
            shutdown_timeout=5,
        )

    def close(self) -> None:
        self._socket.close()
