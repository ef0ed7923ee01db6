import ssl
from socket import create_connection
from urllib.parse import urlsplit

from websockets.sync.client import connect


def secure_socket(site, path, tls):
    """A WebSocket to a site that a proxy serves on loopback."""
    # This client reads in one thread and writes in another. TLS 1.3 sends its session tickets after the
    # handshake, and reading one during the first write hangs about one connection in a thousand.
    tls.maximum_version = ssl.TLSVersion.TLSv1_2
    address = urlsplit(site)
    loopback = create_connection(("127.0.0.1", address.port))
    return connect(f"wss://{address.netloc}{path}", sock=loopback, ssl=tls, origin=site)
