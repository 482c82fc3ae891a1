"""What each feature costs, on a small and a large input."""
