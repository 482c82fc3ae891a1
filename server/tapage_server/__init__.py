"""The Tapage server."""
