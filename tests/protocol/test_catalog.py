"""The catalog of messages."""

import pytest

from tapage_protocol.v1.catalog import COMMANDS, by_name
from tapage_protocol.v1.message import Message


def test_one_list_cannot_hold_two_messages_of_a_name():
    class Vote(Message, frozen=True):
        pass

    with pytest.raises(ValueError, match="`vote`"):
        by_name(COMMANDS.values(), [Vote])
