"""Those who watch: letting them in, counting them, and their votes and guesses."""
