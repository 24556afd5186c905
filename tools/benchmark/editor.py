"""Plays an editor: types into one skill and times the language server's diagnostics."""

import json
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from differential.errors import ToolError

TIMEOUT_SECONDS = 120
Message = dict[str, Any]


class _Connection:
    def __init__(self, server: subprocess.Popen[bytes]) -> None:
        assert server.stdin and server.stdout
        self._input, self._output = server.stdin, server.stdout

    def send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._input.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._input.flush()

    def wait(self, wanted: Callable[[Message], bool]) -> None:
        while not wanted(message := self._receive()):
            if "method" in message and "id" in message:
                self.send(id=message["id"], result=None)

    def wait_for_reply(self, request: int) -> None:
        self.wait(lambda message: "method" not in message and message.get("id") == request)

    def wait_for_diagnostics(self, uri: str, version: int) -> None:
        self.wait(
            lambda message: (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"]["uri"] == uri
                and message["params"].get("version") in (None, version)
            )
        )

    def _receive(self) -> Message:
        length = 0
        while line := self._output.readline().strip():
            if line.lower().startswith(b"content-length:"):
                length = int(line.split(b":")[1])
        if not length:
            raise ToolError("the language server ended, or did not answer in time")
        message: Message = json.loads(self._output.read(length))
        return message


def edit_latencies(binary: str, project: Path, file: Path, edits: int) -> list[float]:
    """Seconds from each full-text change to its diagnostics."""
    pipe = subprocess.PIPE
    with subprocess.Popen([binary, "lsp"], cwd=project, stdin=pipe, stdout=pipe) as server:
        watchdog = threading.Timer(TIMEOUT_SECONDS, server.kill)
        watchdog.start()
        try:
            return _type_into(_Connection(server), project, file, edits)
        finally:
            watchdog.cancel()
            server.kill()


def _type_into(server: _Connection, project: Path, file: Path, edits: int) -> list[float]:
    uri, text = file.as_uri(), file.read_text(encoding="utf-8", errors="replace")
    capabilities = {"textDocument": {"publishDiagnostics": {"versionSupport": True}}}
    hello = {"processId": None, "rootUri": project.as_uri(), "capabilities": capabilities}
    server.send(id=1, method="initialize", params=hello)
    server.wait_for_reply(1)
    server.send(method="initialized", params={})
    document = {"uri": uri, "languageId": "markdown", "version": 0, "text": text}
    server.send(method="textDocument/didOpen", params={"textDocument": document})
    server.wait_for_diagnostics(uri, 0)

    latencies = []
    for version in range(1, edits + 1):
        # Every other edit breaks the header, so that the diagnostics always change.
        typed = f"description: Edit {version}{':' * (version % 2)}"
        change = {
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [{"text": text.replace("description:", typed, 1)}],
        }
        start = time.perf_counter()
        server.send(method="textDocument/didChange", params=change)
        server.wait_for_diagnostics(uri, version)
        latencies.append(time.perf_counter() - start)
    return latencies
