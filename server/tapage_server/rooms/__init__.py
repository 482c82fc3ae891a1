"""A room and its people, as pure functions: seats, the host, presence, retries and views."""
