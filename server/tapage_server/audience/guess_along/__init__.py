"""The audience guesses the players' hidden cards."""
