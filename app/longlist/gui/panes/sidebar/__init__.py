"""The sidebar: shelves, lists, saved searches, tags, keywords and imports."""
