"""The downloader, against a server of our own on loopback."""

import gzip
import hashlib
import http.server
import io
import threading
import zipfile
from pathlib import Path

import pytest
from harness import refusal, run

BODY = b"some data\n" * 1000
SUM = hashlib.sha256(BODY).hexdigest()


def zipped():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("inner/table.csv", BODY)
        file.writestr("__MACOSX/inner/._table.csv", "not this one")
    return archive.getvalue()


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        pages = {"/plain": BODY, "/cut": BODY, "/wrong": b"<html>", "/t.zip": zipped()}
        body = {**pages, "/t.gz": gzip.compress(BODY)}.get(self.path)
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.wfile.write((body or b"")[: 500 if self.path == "/cut" else None])


@pytest.fixture
def sources(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def write(files):
        address = f"http://127.0.0.1:{server.server_port}"
        Path("list").write_text("".join(f"{n} {SUM} {address}/{p}\n" for n, p in files.items()))
        return "blindfold-data --data data --sources list"

    yield write
    server.shutdown()


def stored():
    return sorted(str(path.relative_to("data")) for path in Path("data").rglob("*"))


def test_plain_gzipped_and_zipped_files_are_verified_and_kept(sources):
    line = sources({"a/plain": "plain", "a/t.gz": "t.gz", "a/table.csv": "t.zip"})
    run(line)
    assert stored() == ["a", "a/plain", "a/t.gz", "a/table.csv"]
    assert Path("data/a/table.csv").read_bytes() == BODY
    Path("data/a/plain").write_text("damaged")
    assert run(line).stdout.count("already here") == 2
    assert Path("data/a/plain").read_bytes() == BODY


@pytest.mark.parametrize(
    "page, words", [("cut", "could not download"), ("gone", "404"), ("wrong", "wrong checksum")]
)
def test_a_failed_download_leaves_nothing_and_loses_nothing(sources, page, words):
    assert words in refusal(sources({"first": "plain", "second.gz": page}))
    assert stored() == ["first"]
