"""What the operator decides for every node."""
