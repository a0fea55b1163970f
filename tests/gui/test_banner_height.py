"""A banner is as high as its text needs."""

from longlist.gui.shell import Banner


def test_a_banner_with_its_buttons_below_takes_no_more_room_than_it_needs(user):
    banners = user.window.banners
    user.window.resize(1280, 1400)
    steps = dict.fromkeys((f"A button with a long name, number {number}" for number in range(2)), print)
    banners.post(Banner.ZOTERO, "Some words that take two lines. " * 5, steps)
    user.qtbot.wait(50)
    assert banners.height() <= banners.heightForWidth(banners.width())
