"""The reader’s tab for PDFs."""
