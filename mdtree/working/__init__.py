"""The worked solution as a document, and its text, Markdown, LaTeX and HTML forms."""
