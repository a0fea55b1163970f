"""Web pages, Word documents and Excel workbooks, as text that the other readers can take."""
