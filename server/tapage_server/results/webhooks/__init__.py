"""Telling the operator's backend what has happened."""
