"""A paper with more tags, lists and highlights than are shown at once."""

from PySide6.QtWidgets import QAbstractButton, QLabel

from longlist.library.organising import highlighting, reading_lists, tagging
from longlist.text.anchors import anchor
from tests.invented import add, record

WORDS = [f"word{n:02}" for n in range(45)]


def test_every_tag_list_and_highlight_is_reached_by_turning_pages(user, library):
    text = " ".join(WORDS)
    with library.store.write("Crowd"):
        (paper,) = add(library, record("Moss", text))
        for n, word in enumerate(WORDS):
            tagging.add(library, word, [paper])
            if n < 21:
                reading_lists.create(library, word, [paper])
                highlighting.add(library, paper, anchor(text, 7 * n, 7 * n + 6))
    user.until(lambda: user.paper and len(user.paper.highlights) == 21)

    def removable(start):
        names = (one.accessibleName() for one in user.window.findChildren(QAbstractButton) if one.isVisible())
        return [name.removeprefix(start) for name in names if name.startswith(start)]

    def quoted():
        texts = (one.text() for one in user.window.reader.findChildren(QLabel) if one.isVisible())
        return [text.strip("“”") for text in texts if text.startswith("“word")]

    assert removable("Remove the tag ") == WORDS[:20]
    user.click("Next tags")
    assert removable("Remove the tag ") == WORDS[20:40]
    user.button("Next tags").setFocus()
    user.press("Space")
    user.click("Remove the tag word44")
    user.until(lambda: removable("Remove the tag ") == WORDS[40:44])
    user.button("Next tags").setFocus()
    user.press("Space", "Space")  # round to the first page, and on
    assert removable("Remove the tag ") == WORDS[20:40]
    tagging.add(library, "zebra", [paper])
    user.until(lambda: "zebra" in removable("Remove the tag "))

    user.click("Next lists")
    assert removable("Remove from the list ") == ["word20"]

    assert quoted() == WORDS[:10]
    user.click("Previous highlights")
    assert quoted() == ["word20"]
    user.click("Remove the highlight")
    user.until(lambda: quoted() == WORDS[10:20])
