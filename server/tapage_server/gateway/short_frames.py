"""A fast path for nearly every command and pong: one whole, short, masked frame (RFC 6455, 5.2).

websockets' parser handles everything else. On its own it makes a command over a tenth dearer.
"""

TEXT, BINARY, PONG = 0x81, 0x82, 0x8A
"""The first byte of a frame that is a whole message."""
PING_FRAME = b"\x89\x04ping"

_WHOLE = (TEXT, BINARY, PONG)
_MASKED = 0x80
_HEADER_BYTES = 6
_LONGEST = 125


def short_message(data: bytes) -> bytes | None:
    """The payload, if these bytes are exactly one such frame."""
    size = len(data) - _HEADER_BYTES
    if not (0 <= size <= _LONGEST and data[1] == _MASKED | size and data[0] in _WHOLE):
        return None
    mask = (data[2:_HEADER_BYTES] * (size // 4 + 1))[:size]
    return (int.from_bytes(data[_HEADER_BYTES:]) ^ int.from_bytes(mask)).to_bytes(size)


def least_frame_bytes(payload_bytes: int) -> int:
    """The size of a client's frame, unless it wrote its length in more bytes than it needed."""
    length_bytes = 0 if payload_bytes <= _LONGEST else 2 if payload_bytes < 2**16 else 8
    return _HEADER_BYTES + length_bytes + payload_bytes
