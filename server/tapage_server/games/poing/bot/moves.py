"""What the bot does in each phase, and how long it takes over it."""

from random import Random

from tapage_protocol.v1.poing.commands import Concede, Dance, Defend, Propose, StartCountdown, Vote
from tapage_protocol.v1.poing.view import PoingView, Proposal, Tally
from tapage_protocol.v1.room import Language
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.plan import Plan, dice, pace
from tapage_server.games.poing.bot.answers import answer, bluff
from tapage_server.games.poing.bot.judging import HOPELESS, faults, is_sure, understands

# How often a bot does each of these, when it could.
DRIES_UP = 0.12
LAUNCHES = 0.35
LAUNCHES_ON_A_BOT = 0.8
CONCEDES = 0.2
RELENTS = 0.15
# A bot that always found an answer would never lose, and a final between bots would never end.
BLUNDERS = 0.08
BLUNDERS_IN_FINAL = 0.4

DEFENSES: dict[Language, tuple[str, ...]] = {
    "en": (
        "It depends on the model. Mine fits every card!",
        "I saw one just like that, I promise.",
        "Picture it from the right angle.",
        "With a little imagination, it works.",
    ),
    "fr": (
        "Ça dépend du modèle. Chez moi, ça colle !",
        "J'ai déjà vu ça, promis.",
        "Il faut regarder sous le bon angle.",
        "Avec un peu d'imagination, ça passe.",
    ),
}


def plan(view: PoingView, you: PlayerId) -> Plan | None:
    """What this player would do now, if anything."""
    if "propose" in view.actions:
        return _propose(view, you)
    if "defend" in view.actions and view.proposal:
        return _defend(view, you, view.proposal)
    if "vote" in view.actions and view.vote:
        return _vote(view, you, view.vote)
    return _launch(view, you) or _dance(view, you)


def _thinking_ms(view: PoingView) -> int:
    """How long the active player may think before a dance or the turn's limit."""
    return min(view.settings.dance_after_ms, view.settings.turn_limit_ms)


def _propose(view: PoingView, you: PlayerId) -> Plan | None:
    random = dice(view, you, "propose", view.phase)
    known = answer(view, random)
    text = (
        _blunder(view, you, random)
        or known
        or answer(view, random, arguable=True)
        or bluff(view, random)
    )
    if text is None:
        return None
    if _dries_up(view, you):
        late_ms = int(0.95 * min(_thinking_ms(view), 30_000))
        return None if view.phase == "countdown" else Plan(Propose(text=text), late_ms)
    if view.phase == "countdown":
        return Plan(Propose(text=text), pace(random, 3000, view.settings.countdown_ms))
    return Plan(Propose(text=text), pace(random, 6000 if known else 12_000, _thinking_ms(view)))


def _dries_up(view: PoingView, you: PlayerId) -> bool:
    """Whether it is slow this turn, and lets a countdown run out.

    At a table of three, a refusal takes every fist, so a lenient person would make bots unbeatable.
    """
    # Not `dice`, whose throws change when a countdown starts.
    turn = Random(repr((view.code, you, view.table, view.cards_left)))
    return len(view.table) >= 3 and _leads(view, you) and turn.random() < DRIES_UP


def _leads(view: PoingView, you: PlayerId) -> bool:
    """Only a bot that nobody is ahead of slips, so that no bot sinks to last place by luck."""
    tokens = {seat.id: seat.tokens for seat in view.players if not (seat.left or seat.waiting)}
    return you in view.finalists or tokens[you] == min(tokens.values())


def _is_bot(view: PoingView, player: PlayerId | None) -> bool:
    return any(seat.bot for seat in view.players if seat.id == player)


def _blunder(view: PoingView, you: PlayerId, random: Random) -> str | None:
    """Now and then, on a full table, the best of the first few things that come to mind."""
    chance = BLUNDERS_IN_FINAL if view.finalists else BLUNDERS
    if len(view.table) >= 4 and _leads(view, you) and random.random() < chance:
        return bluff(view, random, recalled=4)
    return None


def _launch(view: PoingView, you: PlayerId) -> Plan | None:
    if "start_countdown" not in view.actions:
        return None
    random = dice(view, you, "launch")
    on_a_bot = _is_bot(view, view.active)
    chance = LAUNCHES_ON_A_BOT if on_a_bot else LAUNCHES
    if random.random() >= chance or not (text := answer(view, random, arguable=on_a_bot)):
        return None
    # The wait starts as the lockout ends. Late in the turn, so that a person has time to think.
    left = max(0, _thinking_ms(view) - view.settings.lockout_ms)
    return Plan(StartCountdown(text=text), int(left * random.uniform(0.55, 0.9)))


def _dance(view: PoingView, you: PlayerId) -> Plan | None:
    if "dance" not in view.actions or view.dance is None or you in view.dance.dancers:
        return None
    left = max(0, view.settings.turn_limit_ms - view.settings.dance_after_ms)
    return Plan(Dance(on=True), pace(dice(view, you, "dance"), 6000, left))


def _defend(view: PoingView, you: PlayerId, proposal: Proposal) -> Plan:
    random = dice(view, you, "defend")
    delay = pace(random, 4000, view.settings.defense_ms)
    wrong = faults(view, proposal)
    if wrong >= HOPELESS or (wrong and random.random() < CONCEDES):
        return Plan(Concede(), delay)
    return Plan(Defend(text=random.choice(DEFENSES[view.settings.language])), delay)


def _vote(view: PoingView, you: PlayerId, tally: Tally) -> Plan | None:
    random = dice(view, you, "vote")
    proposal = None if view.phase == "motion" else view.proposal
    wrong = faults(view, proposal) if proposal else 0
    if proposal and not wrong and _is_bot(view, proposal.player) and not is_sure(view, proposal):
        return _side_with_people(view, you, tally, random)
    if you in tally.approvals:
        return None
    if you not in tally.fists:
        # An approval can end the vote, so it leaves people longer to read.
        delay = pace(random, 2500 if wrong else 4000, _vote_ms(view))
        shrug = not (wrong or proposal is None or understands(view, proposal))
        return Plan(Vote(fist=wrong > 0, shrug=shrug), delay)
    argued = proposal and proposal.defended and not _is_bot(view, proposal.player)
    if argued and wrong < HOPELESS and random.random() < RELENTS:
        return Plan(Vote(fist=False), pace(random, 3000, view.settings.vote_ms))
    return None


def _side_with_people(view: PoingView, you: PlayerId, tally: Tally, random: Random) -> Plan | None:
    """The vote of most of the people who have voted. It is taken back if they change theirs."""
    people, fists, approvals = (
        sum(not _is_bot(view, voter) for voter in group)
        for group in (tally.voters, tally.fists, tally.approvals)
    )
    fist = fists > approvals
    if you in (tally.fists if fist else tally.approvals):
        return None
    if people and not fists and not approvals:
        # An approval could end the vote before they have had their say.
        return None
    return Plan(Vote(fist=fist), pace(random, 1500, _vote_ms(view) // 2))


def _vote_ms(view: PoingView) -> int:
    settings = view.settings
    defending = view.phase == "defending"
    return min(settings.vote_ms, settings.defense_ms) if defending else settings.vote_ms
