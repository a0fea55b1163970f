"""A root certificate such as a company installs, and a server on loopback that it vouches for."""

import shutil
import ssl
import subprocess
import sys

import pytest


class Authority:
    def __init__(self, folder):
        self.folder = folder / "roots"
        self.file = self.folder / "root.pem"
        self.folder.mkdir()
        new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
        for words in (
            f"{new} -subj /CN=Moss -keyout root.key -out roots/root.pem -addext keyUsage=keyCertSign",
            f"{new} -subj /CN=127.0.0.1 -keyout server.key -out server.pem -CA roots/root.pem -CAkey root.key"
            " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
            "rehash roots",
        ):
            subprocess.run(["openssl", *words.split()], cwd=folder, capture_output=True, check=True)
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._context.load_cert_chain(folder / "server.pem", folder / "server.key")

    def secure(self, server):
        """Makes an HTTP server that is not serving yet speak HTTPS, and returns its address."""
        server.socket = self._context.wrap_socket(server.socket, server_side=True)
        return f"https://127.0.0.1:{server.server_port}"

    def install(self, monkeypatch):
        """A test may not change the system's store, so OpenSSL is told that this is where it lies."""
        file, folder = str(self.file), str(self.folder)
        paths = ssl.DefaultVerifyPaths(file, folder, "SSL_CERT_FILE", file, "SSL_CERT_DIR", folder)
        monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
        monkeypatch.setattr(
            ssl.SSLContext, "set_default_verify_paths", lambda context: context.load_verify_locations(file)
        )


@pytest.fixture
def authority(tmp_path, monkeypatch):
    if sys.platform != "linux" or not shutil.which("openssl"):
        pytest.skip("needs OpenSSL's command and its store")
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    return Authority(tmp_path)
