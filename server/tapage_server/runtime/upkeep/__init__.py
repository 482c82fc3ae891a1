"""What a node keeps true in the background: leases, codes, presence and the store's health."""
