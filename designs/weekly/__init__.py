"""David Donnelly's eight weekly games."""
