"""The PDFs of papers, and the annotations in them."""
