"""What one connection or one address may use: sockets, rates, processor time and the store."""
