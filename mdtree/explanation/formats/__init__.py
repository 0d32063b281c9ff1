"""One file for each form that a document can take."""
