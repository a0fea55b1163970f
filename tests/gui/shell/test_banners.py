"""The banners above the papers."""

from PySide6.QtWidgets import QLabel

from longlist.gui.shell import Banner


def test_a_banner_without_buttons_shows_its_whole_text(user):
    banners = user.window.banners
    text = "“An Invented Anthology, ToyConf 2031” has no abstract for 9 papers of 80."
    banners.post(Banner.IMPORT, text)
    user.settle()
    (message,) = (one for one in banners.findChildren(QLabel) if one.text() == text)
    assert message.parentWidget().rect().contains(message.geometry())
