"""Lists of papers in Markdown: curated pages, tables, and Longlist's own export."""
