"""The ways into a room: creating, joining, watching and coming back."""
