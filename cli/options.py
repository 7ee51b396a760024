"""The arguments and options that several commands share. Nothing slow to import belongs here: `--help` reads it."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def _points(text: str) -> float:
    try:
        return float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        raise BadParameter(f'"{text}" is not a number of percentage points, such as 0.5.') from None


Target = Annotated[str, Argument(metavar="TARGET", help="A built-in game, a study folder, or a study's TOML file.")]
RunFolder = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]
Games = Annotated[str | None, Option("--games", metavar="N", help="Games for each variant, such as 250k or 2M.")]
Precision = Annotated[
    float | None,
    Option(
        "--precision",
        metavar="P",
        parser=_points,
        help="Instead of --games: play until win rates are within P points.",
    ),
]
Sets = Annotated[
    list[str] | None,
    Option(
        "--set", metavar="NAME=A[,B...]", help="Fix or vary a setting or a cell: players=2,4 or tiles.Sly.stars=1..6."
    ),
]
Strategies = Annotated[
    list[str] | None, Option("--strategy", metavar="A[,B...]", help="Who plays: names, mcts:N, or file.py:function.")
]
FixedSeats = Annotated[bool, Option("--fixed-seats", help="Keep the strategies in the order given.")]
Seed = Annotated[int | None, Option("--seed", metavar="S", help="The same seed gives the same rows. 1 unless given.")]
Out = Annotated[Path | None, Option("--out", metavar="DIR", help="Where to write. Unless given, a folder in runs/.")]
Jobs = Annotated[int | None, Option("--jobs", metavar="J", min=1, max=1024, help="Threads. All cores unless given.")]
Scheduler = Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="A Dask scheduler to play on.")]
NoReport = Annotated[bool, Option("--no-report", help="Skip the report.")]
Open = Annotated[bool, Option("--open", help="Open the report in the browser.")]
Strict = Annotated[bool, Option("--strict", help="Exit 1 unless every claim holds.")]
Debug = Annotated[bool, Option("--debug", help="Play in plain Python, slowly, so that print and pdb work.")]
AsFormat = Annotated[Format, Option("--format", case_sensitive=False, help="With csv or json, print the data alone.")]
Where = Annotated[
    list[str] | None, Option("--where", metavar="NAME=VALUE", help='Keep only these rows: players=4 or "turns>=30".')
]
