"""What makes a server its operator's own: a name, a logo, a theme, a legal page, previews."""
