"""Full-text search. The only code that imports Whoosh."""
