"""The audience guesses the players' hidden cards. Nothing of it is stored."""
