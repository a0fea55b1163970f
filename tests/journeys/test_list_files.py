"""Receiving a list file, and keeping a list with somebody else through one."""

from longlist.gui.shell import Banner
from longlist.library import Library
from longlist.library.exporting import linking
from longlist.library.organising import reading_lists
from tests.library.sharing.people import Person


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
        assert "both “<b>Hers</b>” and “Mine”" in user.dialog.changes.toPlainText()
        user.click("Take the changes")
        assert "Both are kept" in user.window.banners.text(Banner.LIST_FILE)
        user.until(lambda: b"Mine" in shared.read_bytes())
        user.click("Undo")
        assert me.item("Moss").remark == "Mine"
        user.until(lambda: "1 conflict" in user.window.banners.text(banner))
        user.click("Take")
        assert me.item("Moss").remark == "<b>Hers</b> / Mine"


def test_sharing_a_list_and_being_sent_a_damaged_file(user, library, tmp_path):
    Person(library).plan_seminar()
    user.until(lambda: any(node.item.text == "Seminar" for node in user.sidebar_rows))
    user.click_shelf("Seminar")
    user.command("Share this list through a file")
    user.choose_path(shared := tmp_path / "Seminar.llist")
    assert "Shared through Seminar.llist" in user.status
    assert [link.path for link in linking.everything(library)] == [str(shared)]

    (cut := tmp_path / "cut.llist").write_bytes(shared.read_bytes()[:500])
    user.drop_files(cut)
    assert "cut short" in user.window.banners.text(Banner.LIST_FILE)
