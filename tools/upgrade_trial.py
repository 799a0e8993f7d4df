"""Upgrades the mods that an older release ships, and asks the real 0.I how many of their records it loads in silence.

Each mod that 0.I also ships is upgraded. The records in which `check` then finds an error count as listed for the user,
and are set aside. The others go into a mod together with 0.I's own version of every record that is not among them.
The asking command is given that mod's folder and `--json`. It must print
{"game": "accepts" | "complains" | "refuses", "messages": [...]}.
"""

import argparse
import dataclasses
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Identity = tuple[str, str]

OTHER_MODELLED_TYPES = {
    "ammunition_type",
    "fault",
    "fault_fix",
    "fault_group",
    "json_flag",
    "material",
    "technique",
    "weapon_category",
}
# The game's own test data is wrong on purpose.
LEFT_OUT_MODS = {"dda", "test_data"}


@dataclasses.dataclass
class Tally:
    records: int = 0
    listed: int = 0
    with_question: int = 0
    unlisted: int = 0

    def row(self, title: str) -> str:
        silent = self.records - self.listed - self.unlisted
        share = f"{silent} ({silent / max(self.records, 1):.1%})"
        return f"| {title} | {self.records} | {share} | {self.with_question} | {self.listed} | {self.unlisted} |"


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="upgrade_trial", description=__doc__)
    parser.add_argument("--ask", help="the command that loads mods in 0.I; without it, only `check` judges")
    parser.add_argument("--release", required=True, choices=("0.F", "0.H"))
    parser.add_argument("--old", required=True, type=Path, help="that release's data folder")
    parser.add_argument("--data", required=True, type=Path, help="the data folder of 0.I")
    parser.add_argument("--proofhouse", type=Path, default=Path("target/release/proofhouse"))
    parser.add_argument("--mod", action="append", help="try only the mod with this id (repeatable)")
    return parser.parse_args()


def records_in(file: Path) -> list[Record]:
    parsed = json.loads(file.read_text(encoding="utf-8"))
    return [record for record in (parsed if isinstance(parsed, list) else [parsed]) if isinstance(record, dict)]


def content_files(folder: Path) -> list[Path]:
    """In the order in which the game loads them."""
    files = [file for file in folder.rglob("*.json") if "mod_interactions" not in file.parts]
    return sorted(files, key=lambda file: (len(file.parts), str(file)))


def mods_by_id(data: Path) -> dict[str, Path]:
    mods = {}
    for file in sorted(data.glob("mods/*/modinfo.json")):
        mods.update({record["id"]: file.parent for record in records_in(file) if record["type"] == "MOD_INFO"})
    return mods


def is_modelled(record: Record) -> bool:
    return record["type"] == "ITEM" or record["type"] in OTHER_MODELLED_TYPES


def identity(record: Record) -> Identity:
    return record["type"], str(record.get("id", record.get("abstract")))


def inner_effects(value: object) -> set[Identity]:
    """The effects on condition that are defined inside a record. A mod cannot define one twice."""
    if isinstance(value, list):
        return {effect for entry in value for effect in inner_effects(entry)}
    if not isinstance(value, dict):
        return set()
    own = {("effect_on_condition", str(value["id"]))} if "id" in value and "effect" in value else set()
    return own | inner_effects(list(value.values()))


def write_mixture(shipped: Path, upgraded: list[Record], folder: Path) -> None:
    """Writes the mod as 0.I ships it, with the upgraded records in place of their namesakes."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(shipped, folder, ignore=shutil.ignore_patterns("*.png", "mod_interactions"))
    replaced = {identity(record) for record in upgraded} | inner_effects(upgraded)
    for file in content_files(folder):
        kept = [record for record in records_in(file) if identity(record) not in replaced]
        for info in (record for record in kept if record["type"] == "MOD_INFO"):
            # The game has the shipped mod too, under the same id.
            info["id"] += "_upgraded"
        file.write_text(json.dumps(kept, indent=1), encoding="utf-8")
    lines = ",\n".join(json.dumps(record) for record in upgraded)
    (folder / "0_upgraded.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8")


def places_with_errors(arguments: argparse.Namespace, folder: Path) -> set[int]:
    command = [arguments.proofhouse, "check", folder, "--base", arguments.data, "--format", "json"]
    findings = json.loads(subprocess.run(command, capture_output=True, text=True, check=False).stdout)["findings"]
    errors = [error for error in findings if error["severity"] == "error" and error["file"].endswith("0_upgraded.json")]
    for error in errors:
        print(f"  listed {error['id']}: {error['code']}: {error['message']}", file=sys.stderr)
    # The first record is on the second line.
    return {error["line"] - 2 for error in errors}


def places_complained_of(messages: list[str], upgraded: list[Record]) -> set[int]:
    places = set()
    for message in messages:
        words = set(re.findall(r"[\w.-]+\w", message))
        lines = re.findall(r"0_upgraded\.json:(\d+)", message)
        named = {place for place, record in enumerate(upgraded) if identity(record)[1] in words}
        places |= {int(line) - 2 for line in lines} or named
        print(f"  game ({len(lines) or len(named)} named): {' '.join(message.split())[:260]}", file=sys.stderr)
    return places


def try_mod(arguments: argparse.Namespace, old: Path, shipped: Path, scratch: Path) -> Tally:
    own = scratch / "upgraded" / old.name
    shutil.copytree(old, own, ignore=shutil.ignore_patterns("*.png"))
    options = ["--from", f"cdda-{arguments.release}", "--to", "cdda-0.I", "--base", arguments.data]
    subprocess.run([arguments.proofhouse, "upgrade", own, *options], capture_output=True, check=False)
    upgraded = [record for file in content_files(own) for record in records_in(file) if is_modelled(record)]
    tally = Tally(records=len(upgraded))
    if not upgraded:
        return tally
    mixture = scratch / "mixed" / old.name
    while True:
        write_mixture(shipped, upgraded, mixture)
        listed = places_with_errors(arguments, mixture)
        if not listed:
            break
        tally.listed += len(listed)
        upgraded = [record for place, record in enumerate(upgraded) if place not in listed]
    tally.with_question = sum(any(key.startswith("//upgrade") for key in record) for record in upgraded)
    while arguments.ask:
        command = [*shlex.split(arguments.ask), str(mixture), "--json"]
        answer = json.loads(subprocess.run(command, capture_output=True, text=True, check=False).stdout)
        complained_of = places_complained_of(answer["messages"], upgraded)
        if answer["game"] not in ("accepts", "complains") and not complained_of:
            # The load stopped, so nothing can be said to have passed.
            complained_of = set(range(len(upgraded)))
        tally.unlisted += len(complained_of)
        upgraded = [record for place, record in enumerate(upgraded) if place not in complained_of]
        if answer["game"] != "refuses" or not upgraded:
            break
        write_mixture(shipped, upgraded, mixture)
    return tally


def main() -> None:
    arguments = read_arguments()
    shipped = mods_by_id(arguments.data)
    total = Tally()
    print("| Mod | Records | Load in silence | With a question | Listed as errors | Not listed |")
    with tempfile.TemporaryDirectory() as scratch:
        for mod_id, old in mods_by_id(arguments.old).items():
            if mod_id not in shipped or mod_id in LEFT_OUT_MODS or mod_id not in (arguments.mod or [mod_id]):
                continue
            tally = try_mod(arguments, old, shipped[mod_id], Path(scratch))
            if tally.records:
                print(tally.row(mod_id), flush=True)
            total = Tally(*map(sum, zip(dataclasses.astuple(total), dataclasses.astuple(tally), strict=True)))
    print(total.row("All"))


if __name__ == "__main__":
    main()
