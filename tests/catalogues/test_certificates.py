"""Whom the HTTP client trusts, against a real HTTPS server on loopback."""

import ssl

import pytest
import truststore

from longlist.catalogues import client
from tests.loopback import Loopback


@pytest.fixture
def url(authority):
    with Loopback(authority) as server:
        server.serve("/", b"moss")
        yield server.url


def test_a_root_certificate_of_the_system_is_trusted(url, authority, monkeypatch):
    authority.install(monkeypatch)
    assert client.fetch(url).body == b"moss"


@pytest.mark.parametrize(("name", "place"), [("SSL_CERT_FILE", "file"), ("SSL_CERT_DIR", "folder")])
def test_the_environment_can_name_the_root_certificates(url, authority, monkeypatch, name, place):
    monkeypatch.setenv(name, str(getattr(authority, place)))
    monkeypatch.delattr(truststore, "SSLContext")  # which reads neither name on Windows and macOS
    assert client.fetch(url).body == b"moss"


def test_an_unknown_certificate_is_refused(url):
    with pytest.raises(client.OfflineError, match="certificate is not trusted"):
        client.fetch(url)


def test_a_refusal_is_understood_in_the_words_of_any_system(url, monkeypatch):
    def refuse(*arguments, **options):
        raise ssl.SSLCertVerificationError("Die Zertifikatkette endet mit einem unbekannten Stammzertifikat.")

    monkeypatch.setattr(truststore.SSLContext, "wrap_socket", refuse)
    with pytest.raises(client.OfflineError, match="certificate is not trusted"):
        client.fetch(url)
