"""The bots' driver as a load test needs it: timed, cheap, and starting the next game."""

from msgspec.structs import replace

from tapage_protocol.v1.room import RoomView
from tapage_sdk import Room, TapageError
from tapage_server.engine.plan import Plan
from tapage_server.registry import GAMES
from tapage_server.tools.driver import Driver
from tapage_server.tools.loadtest.load import Load
from tapage_server.tools.loadtest.measurements import LOST_RACE, Measurements


class MeasuredDriver(Driver):
    def __init__(self, seat: Room, load: Load, measurements: Measurements) -> None:
        super().__init__(seat, speed=load.speed)
        self._measurements = measurements
        self._default_settings = load.default_settings()
        self._start = Plan(GAMES[load.game].fresh_start, delay_ms=0)

    def decide(self, view: RoomView) -> Plan | None:
        if "start_game" in view.actions:
            return self._start
        if not view.actions:
            return None
        # A bot paces itself by the timers that it sees. The room's are sped up already, so it is
        # shown the default ones, or its delays would be sped up twice.
        return super().decide(replace(view, settings=self._default_settings))

    def is_outdated(self, plan: Plan, planned_on: RoomView, latest: RoomView) -> bool:
        # Asking thousands of bots again at each update would cost too much CPU.
        return (latest.step, latest.actions) != (planned_on.step, planned_on.actions)

    def should_retry(self, error: TapageError) -> bool:
        return error.code != LOST_RACE

    def on_ack(self, seconds: float) -> None:
        self._measurements.latency.add(seconds)

    def on_error(self, error: TapageError) -> None:
        self._measurements.record_error(error)
