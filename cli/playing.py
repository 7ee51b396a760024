"""The command that lets a person take a seat."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from evenhand.cli import options as opt
from evenhand.cli.terminal import say
from evenhand.simulate.base.errors import InputError, find
from evenhand.simulate.base.words import is_whole_number

#: What a player at a table says to decline.
DECLINING = ("pass", "none", "no", "skip", "done")
#: Piped answers cannot learn from the hint, and may never end.
MOST_WRONG_ANSWERS = 20


class NoAnswer(EOFError):
    """Passes through the rules as the end of the input does, so that they are not blamed."""


class AtTheKeyboard:
    def __init__(self, seat: int | None) -> None:
        self.seat, self._turn = seat, -1
        self._options: Sequence[str] = ()
        #: What to type for each option, and those in a few words.
        self._keys: Sequence[str] = ()
        self._hint = self._question = ""

    def hear(self, turn: int, line: str) -> None:
        label = "" if turn == self._turn else f"Turn {turn}" if turn else "Set-up"
        if line:
            self._turn = turn
            say(f"{label:>9}  {line}")

    def be_asked(self, position: Sequence[str], question: str, options: Sequence[str]) -> None:
        from evenhand.simulate.script.plain.wording import with_runs

        self._options, self._question = options, question
        if any(map(is_whole_number, options)):
            # Numbering these would make "1" mean a bid of 4.
            typed = [option if is_whole_number(option) else f'"{option}"' for option in options]
            self._keys, self._hint = options, with_runs(typed, "or")
            offered = [f"  Type {self._hint}."]
        else:
            self._keys = [str(number) for number in range(1, len(options) + 1)]
            self._hint = f"a number from 1 to {len(options)}"
            offered = [f"  {key:>2}. {option}" for key, option in zip(self._keys, options, strict=True)]
        say("\n".join(["", *position, f"{question[:1].upper()}{question[1:]}?", *offered]))

    def answer(self) -> int:
        wrong = 0
        while sys.stdin.isatty() or wrong < MOST_WRONG_ANSWERS:
            typed = input("> ").strip()
            if not sys.stdin.isatty():
                say(typed)  # A terminal would have shown it, and ended the line.
            if (option := self._meant_by(typed)) is not None:
                return option
            if typed.casefold() in ("q", "quit"):
                raise EOFError
            say(f"Type {self._hint}, or q to leave.")
            wrong += 1
        raise NoAnswer(f'{wrong} lines of input in a row do not answer "{self._question}". It takes {self._hint}.')

    def _meant_by(self, typed: str) -> int | None:
        if typed in self._keys:
            return self._keys.index(typed)
        if is_whole_number(typed):
            return None
        if name := find(typed, self._options):
            return self._options.index(name)
        in_full = [f"{self._question} {option}".casefold() for option in self._options]  # As in "bid 7".
        if (words := " ".join(typed.casefold().split())) in in_full:
            return in_full.index(words)
        return self._options.index("nothing") if words in DECLINING and "nothing" in self._options else None


def play(
    target: opt.Target,
    seat: Annotated[int, typer.Option("--seat", metavar="N", help="The seat that you take, from 1.")] = 1,
    watch: Annotated[bool, typer.Option("--watch", help="Take no seat, and see everything.")] = False,
    game: Annotated[
        int, typer.Option("--game", metavar="N", min=0, max=2**31 - 1, help="Which deal: game N of a run.")
    ] = 0,
    sets: opt.Sets = None,
    strategy: opt.Strategies = None,
    fixed_seats: opt.FixedSeats = False,
    seed: opt.Seed = None,
    jobs: opt.Jobs = None,
    debug: opt.Debug = False,
) -> None:
    """Take a seat in the terminal, against the strategies."""
    from dataclasses import asdict

    from evenhand.cli.parsing import seated
    from evenhand.reports.sections.stories import result_of
    from evenhand.reports.wording import Words
    from evenhand.running.sitting_in import play_with
    from evenhand.simulate.runs.describing import describe_run

    with seated(
        target, sets=sets, strategy=strategy, fixed_seats=fixed_seats, seed=seed, jobs=jobs, debug=debug
    ) as seating:
        study = seating.study
        simulation = seating.simulation([study.typical()])
        (match,) = simulation.matches
        if not 1 <= seat <= match.packed.players:
            raise InputError(f"--seat: this game has seats 1 to {match.packed.players}. --set players=N changes that.")
        person = AtTheKeyboard(None if watch else seat - 1)
        say(f"{study.game.title}, game {game}." + f" You are in seat {seat}; type q to leave." * (not watch))
        try:
            story = play_with(simulation.engine, match, study.seed, game, person)
        except NoAnswer as error:
            raise InputError(str(error)) from None
        except EOFError:
            say("\nYou left the game.")
            return
        say(result_of(asdict(story), Words(describe_run(study, simulation))))
