"""What a game writes its `Form` with. The reader itself is `tapage_server.decks`."""
