"""Screening what players type, as pure functions: hiding, holding, filtering and erasing."""
