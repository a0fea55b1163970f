"""Long notes, notes with two writers, and keys that must not undo anything."""

import pytest

from longlist.gui.shell import Banner, Command
from longlist.library.organising import notes, reading_lists
from longlist.library.searching import browsing


@pytest.mark.parametrize("lines", [500, 5000])
def test_a_long_note_is_pasted_saved_and_edited_again(gardener, library, lines):
    text = "\n".join(f"Line {number}: {'moss and fern, ' * 6}" for number in range(lines))
    gardener.press("N")
    gardener.app.clipboard().setText(text)
    gardener.press("Ctrl+V", "Escape", "J", "K", "N")
    gardener.type("end")
    editor = gardener.window.reader.note.editor
    assert editor.height() < gardener.window.reader.height() / 2
    assert editor.viewport().rect().contains(editor.cursorRect())
    gardener.press("Escape")
    assert browsing.paper(library, 1).note == f"{text}end"


def type_through_saves(user, editor, words):
    """Each word is typed before the save of the one before it is answered."""
    for word in words:
        user.type(word, settles=False)
        editor.flush()
        user.window.session.finish_edits()
    user.press("Escape")


def test_a_second_writer_does_not_multiply_a_note_that_is_being_typed(gardener, library):
    gardener.press("N")
    gardener.type("one", settles=False)
    notes.set_note(library, 1, "from a command")
    type_through_saves(gardener, gardener.window.reader.note.editor, [" two ", "three\n\nfo", "ur", " five"])
    assert gardener.paper.note == "one two three\n\nfour five\n\n---\n\nfrom a command"


def test_a_second_writer_does_not_multiply_a_remark(gardener, library):
    picks = reading_lists.create(library, "Picks", [1])
    gardener.until(lambda: "Picks" in gardener.shelves)
    gardener.click_shelf("Picks")
    (editor := gardener.window.reader.remark).start_typing()
    gardener.type("one", settles=False)
    reading_lists.set_remark(library, picks, 1, "theirs")
    type_through_saves(gardener, editor, [" two ", "three", " four"])
    assert reading_lists.entries(library, picks)[0].text == "one two three four / theirs"


@pytest.mark.parametrize("by_key", [False, True])
def test_space_after_finding_titles_undoes_nothing(user, by_key):
    user.launcher.open_sample()
    user.until(lambda: len(user.titles) == 21 and user.window.banners.text(Banner.IDENTIFY_OFFER))
    if by_key:
        user.button("Find titles and authors").setFocus()
        user.press("Space")
    else:
        user.click("Find titles and authors")
    assert user.window.focusWidget() is user.window.table
    user.press("Space")
    assert len(user.titles) == 21 and not user.status.startswith("Undone")


def test_focus_returns_to_the_papers_when_any_focused_button_goes(gardener):
    gardener.press("S")
    gardener.window.banners.post(
        Banner.SAMPLE, "Hello.", {"Choose…": gardener.window.commands[Command.IMPORT].trigger}
    )
    gardener.click("Choose…")
    gardener.window.banners.withdraw(Banner.SAMPLE)
    gardener.press("Escape")
    assert gardener.window.focusWidget() is gardener.window.table
    gardener.click("Undo")
    assert gardener.window.focusWidget() is gardener.window.table
