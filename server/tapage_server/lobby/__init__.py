"""Finding a public table: the index of listed rooms, and `quick_play`."""
