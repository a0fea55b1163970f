"""Lists of papers as people write them: titles, references, links and curated pages."""
