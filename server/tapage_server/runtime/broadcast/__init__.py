"""This node's connections to a room, and the frames that each is sent."""
