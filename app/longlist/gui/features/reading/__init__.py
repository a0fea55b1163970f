"""Reading and annotating PDFs."""
