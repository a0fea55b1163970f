"""A list as a document for its readers: a web page, a Word document or rich text."""
