"""What outlasts a game: its log, its result, its recap, its webhooks, and their erasure."""
