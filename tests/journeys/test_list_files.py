"""Receiving a list file, and keeping a list with somebody else through one."""

import datetime

from longlist.gui.features.sharing.conflicts import Conflicts
from longlist.gui.shell import Banner
from longlist.library import Library
from longlist.library.exporting import linking
from longlist.library.organising import planning, reading_lists
from tests.library.sharing.people import FORMAT, Person, edit_by_hand


def test_a_list_is_previewed_linked_and_kept_with_its_sender(user, library, tmp_path):
    me, shared = Person(library), tmp_path / "Seminar.llist"
    with Library(tmp_path / "ida.longlist") as hers:
        ida = Person(hers)
        ida.plan_seminar()
        ida.link(shared)

        user.drop_files(shared)
        assert "Added (7)" in user.dialog.changes.toPlainText()
        user.click("Cancel")
        assert not reading_lists.everything(library)
        user.launcher.receive([shared])  # as a double-click does
        user.settle()
        user.dialog.link.setChecked(True)
        user.click("Add the list")
        assert me.whole() == ida.whole()
        assert user.window.browser.reading_list.name == "Seminar"

        ida.remark("Moss", "<b>Hers</b>")
        ida.add("Clover")
        ida.refresh()
        banner = Banner.LINKED_FILES, linking.everything(library)[0].id
        user.until(lambda: "1 edited" in user.window.banners.text(banner))
        me.remark("Moss", "Mine")
        user.click("Review…")
        assert "Yours: “Mine”\nTheirs: “<b>Hers</b>”" in user.dialog.changes.toPlainText()
        user.click("Take the changes")
        bar = user.feature(Conflicts).message
        assert bar.isVisible()
        assert not user.window.banners.text(Banner.LIST_FILE)
        user.until(lambda: b"Mine" in shared.read_bytes())
        user.click("Undo")
        assert me.item("Moss").remark == "Mine"
        assert not bar.isVisible()
        user.until(lambda: "1 conflict" in user.window.banners.text(banner))
        user.click("Take")
        assert me.item("Moss").remark == "<b>Hers</b> / Mine"

        user.click("Export…")
        assert "1 unsettled conflict" in user.dialog.warnings.text()
        user.click("Cancel")
        user.click("Settle…")
        user.click("Keep theirs")
        user.click("Close")
        assert (me.item("Moss").remark, bar.isVisible()) == ("<b>Hers</b>", False)
        user.until(lambda: b'"remark": "<b>Hers</b>"' in shared.read_bytes())
        user.click("Undo")
        assert "1 conflict" in bar.text()
        assert bar.isVisible()


def test_sharing_a_list_through_a_file_that_others_change_or_damage(user, library, tmp_path):
    (me := Person(library)).plan_seminar()
    user.until(lambda: any(node.item.text == "Seminar" for node in user.sidebar_rows))
    user.click_shelf("Seminar")
    user.command("Share this list for others")
    user.choose_path(tmp_path / "g1.longlist")
    assert "Call the file g1.llist" in user.window.banners.text(Banner.LIST_FILE)
    assert not (tmp_path / "g1.longlist").exists()
    user.command("Share this list for others")
    user.choose_path(shared := tmp_path / "Seminar.llist")
    assert "Shared through Seminar.llist" in user.status
    assert [link.path for link in linking.everything(library)] == [str(shared)]

    edit_by_hand(shared, lambda file: file.update(description="Eight weeks"))
    user.until(lambda: "Seminar.llist: changes are waiting" in user.window.pane.header.links.text())
    user.click("Dismiss")
    user.click("Review changes…")
    user.click("Take the changes")
    user.until(lambda: user.window.pane.header.links.text() == "Shared through Seminar.llist")

    # Linking to a file that has changes asks first, from the menu and from the export dialog.
    other = edit_by_hand(me.send(), lambda file: file["sections"][0].update(date="2031-03-05"))
    me.do(planning.plan_section, me.section("Week 1"), datetime.date(2031, 3, 19), "Counting")
    user.command("Share this list for others")
    user.choose_path(other)
    assert "Yours: “2031-03-19”" in user.dialog.changes.toPlainText()
    user.click("Cancel")
    assert len(linking.everything(library)) == 1
    user.command("Send this list")
    user.choose_format("Sending", FORMAT.label)
    user.dialog.link.setChecked(True)
    user.dialog.options["tags"].setChecked(True)
    user.click("Save…")
    user.choose_path(other)
    user.click("Take the changes")
    assert [link.options.tags for link in linking.everything(library) if link.path == str(other)] == [True]
    assert "1 conflict" in user.window.banners.text(Banner.LIST_FILE)
    user.click("Undo")
    assert not user.window.banners.text(Banner.LIST_FILE)
    assert len(linking.everything(library)) == 1

    (cut := tmp_path / "cut.llist").write_bytes(shared.read_bytes()[:500])
    user.drop_files(cut)
    assert "cut short" in user.window.banners.text(Banner.LIST_FILE)
