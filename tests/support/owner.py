"""Being whoever started a server."""

import re

import httpx2


def owner_link(server):
    """As the latest start printed it. A browser that opens it is the owner's."""
    return re.findall(r"https?://\S+#owner=\S+", server.log)[-1]


def owner_secret(server):
    return owner_link(server).partition("#owner=")[2]


def as_owner(server):
    """Headers for `call`. The trade is made apart, or the shared client would keep the cookie."""
    answer = httpx2.post(
        f"{server.url}/api/owner", json={"secret": owner_secret(server)}, trust_env=False, timeout=60
    )
    assert answer.is_success, answer.text
    return {"Cookie": answer.headers["set-cookie"].partition(";")[0]}
