"""A push service on loopback, with TLS. It checks each message's signature, and decrypts it."""

import base64
import json
import os
import re
import ssl
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.client import ok
from tests.support.needs import program
from tests.support.waiting import wait_for


def encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


class Message(NamedTuple):
    words: dict
    headers: dict
    claims: dict


class Inbox:
    """One subscription. Its `answers` go in turn: a status, one with headers, or an event to hang on."""

    def __init__(self, service):
        self.host, self.path = service.host, f"/send/{encoded(os.urandom(12))}"
        self.endpoint = f"https://{self.host}{self.path}"
        self._private, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": encoded(point), "auth": encoded(self._auth)}
        self.server_key, self.answers, self.posts = None, [], []

    def request(self, **more):
        return {"endpoint": self.endpoint, "keys": self.keys, **more}

    def subscribe(self, player, **more):
        self.server_key = ok(player.call("GET", "/push"))["key"]
        ok(player.call("PUT", "/push", self.request(**more)))
        return self

    def titles(self):
        return [self._open(*post).words["title"] for post in self.posts]

    def message(self, number):
        """Waits for it."""
        wait_for(lambda: len(self.posts) > number)
        return self._open(*self.posts[number])

    def _open(self, headers, body):
        token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", headers["authorization"]).groups()
        assert key == self.server_key
        signer = ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), base64.urlsafe_b64decode(key + "=")
        )
        claims = jwt.decode(token, signer, ["ES256"], audience=f"https://{self.host}")
        assert claims["exp"] <= time.time() + 86_400
        assert claims["sub"].startswith(("mailto:", "https://"))
        assert len(body) <= 4096
        assert headers["content-encoding"] == "aes128gcm"
        assert 0 < int(headers["ttl"]) <= 28 * 86_400
        assert re.fullmatch(r"[A-Za-z0-9_-]{1,32}", headers["topic"])
        plain = http_ece.decrypt(body, private_key=self._private, auth_secret=self._auth, version="aes128gcm")
        return Message(json.loads(plain), headers, claims)


class PushService(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
        name = "-subj /CN=push -addext subjectAltName=IP:127.0.0.1"
        openssl = program("openssl", how_to_get_it="apt install openssl")
        subprocess.run(
            [openssl, *request.split(), *name.split()], cwd=folder, check=True, capture_output=True
        )
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(folder / "cert.pem", folder / "key.pem")
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.host, self.inboxes = f"127.0.0.1:{self.server_port}", {}
        self.env = {"JACKROW_PUSH_HOST": self.host, "SSL_CERT_FILE": str(folder / "cert.pem")}
        """For a server that is to post here."""

    def inbox(self):
        inbox = Inbox(self)
        return self.inboxes.setdefault(inbox.path, inbox)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *failure):
        self.shutdown()
        self.socket.close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        inbox = self.server.inboxes[self.path]
        answer = inbox.answers.pop(0) if inbox.answers else 201
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        inbox.posts.append(({name.lower(): value for name, value in self.headers.items()}, body))
        if isinstance(answer, threading.Event):
            answer.wait(60)
            return
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_POST  # As which a redirect might be followed.

    def log_message(self, *_):
        pass
