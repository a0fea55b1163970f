"""How the papers are shown: their order, cards or a table, and its columns."""
