"""Reading PDFs with PDFium. Use `reader.PdfReader`: the other modules run only in its process."""
