"""Drawing a QR code. It is a module of its own, so that a worker which starts for this loads little else."""

import segno


def qr_code(url: str) -> str:
    """Draws a URL's QR code as an SVG data URI. It takes 4 to 40 ms, too long for the event loop."""
    return segno.make_qr(url, error="m").svg_data_uri(scale=8, border=3, light="#fff")
