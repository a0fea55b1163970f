"""Mixed LaTeX and Markdown: parsed once, rendered for each use."""
