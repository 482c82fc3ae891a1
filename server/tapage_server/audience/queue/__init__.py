"""The queue in which viewers wait for a seat. `rooms/viewer_seats.py` seats them."""
