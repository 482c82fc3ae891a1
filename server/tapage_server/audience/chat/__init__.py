"""A stream's chat votes and guesses, through readers that pass on its lines."""
