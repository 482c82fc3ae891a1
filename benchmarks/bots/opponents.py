"""How people fare against Poing's bots: `python -m benchmarks.bots.opponents`."""

import argparse
from itertools import product
from statistics import mean
from typing import get_args

from tapage_protocol.v1.room import Language
from tapage_server.games.poing.cards import PACKS
from testkit.quality.held_out_sets import (
    careless_players,
    fair_answers_refused,
    games,
    is_last_alone,
)
from testkit.quality.poing_opponents import fairly, final_tokens


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="for each figure")
    parser.add_argument("--packs", nargs="+", choices=PACKS, default=PACKS)
    parser.add_argument("--bots", nargs="+", type=int, default=(2, 3))
    parser.add_argument("--languages", nargs="+", choices=get_args(Language))
    options = parser.parse_args()
    seeds = range(options.games)
    for language in options.languages or get_args(Language):
        refused = fair_answers_refused(language)
        for pack in PACKS:
            fists = [fist for case, fist in refused.items() if case.label == pack]
            print(f"{language}, {pack}: {sum(fists)} of {len(fists)} fair answers refused")
        for pack, bots in product(options.packs, options.bots):
            table = f"{language}, {pack}, {bots} bots"
            for kind, speak in careless_players(language).items():
                played = games(speak, seeds, bots, language=language, pack=pack)
                print(f"{table}, {kind}: last alone in {mean(map(is_last_alone, played)):.1%}")
            played = games(fairly, seeds, bots, language=language, pack=pack)
            wins = mean(own <= min(others) for own, *others in played)
            blank = mean(not any(tokens) for tokens in played)
            print(f"{table}, fair: wins {wins:.1%}, no token moved {blank:.1%}")
            played = [
                final_tokens(seed, fairly, "challenges", bots, language=language, pack=pack)
                for seed in seeds
            ]
            alone = mean(own < min(others) for own, *others in played)
            print(f"{table}, fair, with countdowns: wins alone {alone:.1%}")


if __name__ == "__main__":
    main()
