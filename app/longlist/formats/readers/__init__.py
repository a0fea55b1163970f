"""One reader for each kind of file: text in, records and problems out."""
