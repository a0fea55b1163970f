"""Text from the clipboard or a drop."""


class CopiedText(str):
    """It is the plain text. A browser or a word processor gives HTML besides, which has the links."""

    html: str

    def __new__(cls, text: str, html: str = "") -> "CopiedText":
        copied = super().__new__(cls, text)
        copied.html = html
        return copied
