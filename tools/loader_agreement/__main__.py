"""Changes one thing in each of many real records, and prints where Proofhouse and the real game disagree.

The asking command is given a mod's folder and `--json`. It must print
{"game": "accepts" | "complains" | "refuses", "messages": [...]}.
The exit status is 0 if the goals are met, 1 if they are not, and 2 if the comparison could not be made.
"""

import argparse
import dataclasses
import json
import shlex
import sys
from pathlib import Path

import samples
from changes import METHODS, Change, Changer
from judges import Complaints, Finding, Game, errors_of_proofhouse

LEAST_SHARE_CAUGHT = 0.95
MOST_SHARE_FALSE = 0.002


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="loader_agreement", description=__doc__)
    parser.add_argument("--ask", required=True, help="the command that loads a mod in the game")
    parser.add_argument("--release", required=True, choices=("0.F", "0.H", "0.I"))
    parser.add_argument("--data", required=True, type=Path, help="that release's data folder")
    parser.add_argument("--proofhouse", type=Path, default=Path("target/release/proofhouse"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--changes", type=int, default=200, help="how many records to change")
    parser.add_argument("--family", action="append", help="change only these, such as gun or recipe (repeatable)")
    methods = [method.__name__ for method in METHODS]
    parser.add_argument("--method", choices=methods, help="make this kind of change wherever it can be made")
    parser.add_argument("--spread", action="store_true", help="give rare keys the same chance as common ones")
    parser.add_argument("--direct", action="store_true", help="give no record a late parent: a load for each fatal one")
    parser.add_argument("--answers", type=Path, help="keep the changes and the game's answers here, or reuse them")
    return parser.parse_args()


def make_changes(arguments: argparse.Namespace) -> list[Change]:
    families = samples.read_families(arguments.data)
    names = arguments.family or sorted(families)
    if unknown := set(names) - set(families):
        raise ValueError(f"{arguments.data} has no {', '.join(unknown)}; it has {', '.join(sorted(families))}")
    changer = Changer(families, arguments.release, arguments.seed)
    defers = not arguments.direct
    return [
        changer.make(number, names[number % len(names)], arguments.method, spreads=arguments.spread, defers=defers)
        for number in range(arguments.changes)
    ]


def changes_with_answers(arguments: argparse.Namespace) -> tuple[list[Change], Complaints]:
    if arguments.answers and arguments.answers.exists():
        kept = json.loads(arguments.answers.read_text())
        return [Change(**change) for change in kept["changes"]], kept["complaints"]
    changes = make_changes(arguments)
    # Proofhouse's view only sorts the changes into batches. Those that it passes should need one load between them.
    errors = errors_of_proofhouse(arguments.proofhouse, changes, arguments.data)
    game = Game(shlex.split(arguments.ask))
    complaints = game.judge([change for change in changes if change.tag not in errors])
    complaints |= game.judge([change for change in changes if change.tag in errors])
    if arguments.answers:
        kept = {"changes": [dataclasses.asdict(change) for change in changes], "complaints": complaints}
        arguments.answers.write_text(json.dumps(kept))
    return changes, complaints


def is_at_change(change: Change, error: Finding) -> bool:
    """Whether an error is inside the field that was changed. A field that was taken away has no place."""
    field = change.pointer.split("/")[:2]
    return len(field) < 2 or (error["pointer"] or "").split("/")[:2] == field


def report(changes: list[Change], complaints: Complaints, errors: dict[str, list[Finding]]) -> bool:
    complained_of = [change for change in changes if complaints[change.tag]]
    flagged = [change for change in changes if change.tag in errors]
    missed = [change for change in complained_of if change.tag not in errors]
    false = [change for change in flagged if not complaints[change.tag]]
    for title, listed in (("missed", missed), ("false", false)):
        for change in listed:
            said = complaints[change.tag] or [error["message"] for error in errors[change.tag]]
            print(f"{title}: {change.tag} {change.family} {change.method} {change.pointer}")
            print(f"  {' '.join(said[0].split())[:400]}")
    caught = [change for change in complained_of if change.tag in errors]
    placed = [change for change in caught if any(is_at_change(change, error) for error in errors[change.tag])]
    share_caught = len(caught) / len(complained_of) if complained_of else 1
    share_false = len(false) / len(flagged) if flagged else 0
    print(f"{len(changes)} changes. The game complains of {len(complained_of)}.")
    print(f"{len(caught)} of those have an error ({share_caught:.1%}), {len(placed)} in the field that was changed.")
    print(f"{len(false)} of the {len(flagged)} with an error load in silence ({share_false:.2%}).")
    return share_caught >= LEAST_SHARE_CAUGHT and share_false < MOST_SHARE_FALSE


def main() -> int:
    arguments = read_arguments()
    try:
        changes, complaints = changes_with_answers(arguments)
        errors = errors_of_proofhouse(arguments.proofhouse, changes, arguments.data)
    except (OSError, RuntimeError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0 if report(changes, complaints, errors) else 1


if __name__ == "__main__":
    sys.exit(main())
