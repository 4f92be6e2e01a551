"""QR codes that open a player's page."""

import base64
import io

import segno


def qr_svg(url: str) -> bytes:
    """Draws the address as a QR code, black on white, to be shown at any size."""
    svg = io.BytesIO()
    segno.make_qr(url, error="m").save(svg, kind="svg", light="#fff", omitsize=True)
    return svg.getvalue()


def qr_code(url: str) -> str:
    """The same picture as an image's `src`, for a page that must stand by itself."""
    return f"data:image/svg+xml;base64,{base64.b64encode(qr_svg(url)).decode()}"
