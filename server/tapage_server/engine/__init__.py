"""What a game's author imports, starting with `contract.Game`. It does no I/O."""
