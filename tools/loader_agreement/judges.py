"""What the game and Proofhouse each say of a set of changes."""

import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import samples
from changes import Change
from samples import Record

TAG_PATTERN = re.compile(r"zq\d{5}")
MARKER_PATTERN = re.compile(r"(zq\d{5})_(1_before|3_after)")
WORD_PATTERN = re.compile(r"\w+_\w+|\d+[a-z]\w*")
MOST_USERS_OF_RARE_WORD = 2
MOD_INFO = {"type": "MOD_INFO", "id": "changes", "name": "Changes", "description": "Changed records."}

Complaints = dict[str, list[str]]
Finding = dict[str, Any]


def marker(change: Change, name: str) -> Record:
    """A record that the game complains of just as it comes to the change, or has done with it."""
    if change.parent is None:
        return {"type": "item_group", "id": name, "items": [["rock", 1]], name: True}
    identity = samples.renamed(samples.empty_child(change.parent), name)
    return identity | {"name": True, "info": True, "difficulty": []}


def write_mod(changes: list[Change], folder: Path, *, with_markers: bool) -> None:
    """The game loads a folder's files in the order of their names, and then its subfolders."""
    files: dict[str, list[Record]] = {"modinfo.json": [MOD_INFO | {"category": "content", "dependencies": ["dda"]}]}
    for change in changes:
        if change.family == "MOD_INFO":
            files[f"{change.tag}/modinfo.json"] = [change.record]
            continue
        files[f"{change.tag}_2_change.json"] = [record for record in (change.companion, change.record) if record]
        if change.parent:
            files[f"parents/{change.tag}.json"] = [change.parent]
        if with_markers:
            for name in (f"{change.tag}_1_before", f"{change.tag}_3_after"):
                files[f"{name}.json"] = [marker(change, name)]
    for name, records in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        # The game reads past the end of a file when it quotes a mistake in the last lines.
        (folder / name).write_text(json.dumps(records, indent=2) + "\n" * 4)


class Game:
    def __init__(self, ask_command: list[str]) -> None:
        self.ask_command = ask_command
        self.loads = 0

    def ask(self, changes: list[Change]) -> tuple[bool, list[str]]:
        """Whether the load reached its end, and the messages on the way."""
        with tempfile.TemporaryDirectory() as folder:
            write_mod(changes, Path(folder), with_markers=len(changes) > 1)
            run = subprocess.run([*self.ask_command, folder, "--json"], capture_output=True, text=True, check=False)
        if not run.stdout:
            raise RuntimeError(f"the asking command gave no answer: {run.stderr.strip()}")
        answer = json.loads(run.stdout)
        self.loads += 1
        print(f"load {self.loads}: the game {answer['game']} ({len(changes)} changes)", file=sys.stderr)
        return answer["game"] in ("accepts", "complains"), answer["messages"]

    def judge(self, changes: list[Change]) -> Complaints:
        """The messages for each change. An empty list means that it loads in silence."""
        verdicts: Complaints = {}
        batches = [changes] if changes else []
        while batches:
            batch = batches.pop()
            has_loaded, messages = self.ask(batch)
            if len(batch) == 1:
                verdicts[batch[0].tag] = messages or ([] if has_loaded else ["The game crashed."])
                continue
            traced, untraced = trace(messages, batch, has_loaded=has_loaded)
            verdicts |= traced
            # What has drawn a complaint is settled. The rest is silent only if nothing is left unexplained.
            rest = [change for change in batch if change.tag not in traced]
            if has_loaded and not untraced:
                verdicts |= {change.tag: [] for change in rest}
            else:
                parts = [rest] if traced else split(rest, untraced)
                batches += [part for part in parts if part]
        return verdicts


def trace(messages: list[str], batch: list[Change], *, has_loaded: bool) -> tuple[Complaints, list[str]]:
    """The messages by the change that they name or whose markers they lie between, and those that are left."""
    tags = {change.tag for change in batch}
    traced: Complaints = defaultdict(list)
    untraced = []
    current_tag = None
    for message in messages:
        if passed := MARKER_PATTERN.search(message):
            current_tag = passed[1] if passed[2] == "1_before" else None
            continue
        named = tags.intersection(TAG_PATTERN.findall(message)) or tags.intersection([current_tag])
        if not named:
            untraced.append(message)
        for tag in named:
            traced[tag].append(message)
    if current_tag and not has_loaded and current_tag not in traced:
        traced[current_tag].append("The game crashed.")
    return dict(traced), untraced


def split(batch: list[Change], untraced: list[str]) -> list[list[Change]]:
    """Two batches to ask about apart. Changes that share a rare word with the messages are the likely cause."""
    for message in dict.fromkeys(untraced):
        print(f"  untraced: {' '.join(message.split())[-200:]}", file=sys.stderr)
    texts = {change.tag: set(WORD_PATTERN.findall(json.dumps(change.record))) for change in batch}
    suspects: set[str] = set()
    for word in WORD_PATTERN.findall(" ".join(untraced)):
        users = {tag for tag, words in texts.items() if word in words}
        if len(users) <= MOST_USERS_OF_RARE_WORD:
            suspects |= users
    if 0 < len(suspects) < len(batch) // 2:
        return [[own for own in batch if (own.tag in suspects) == is_suspect] for is_suspect in (False, True)]
    return [batch[len(batch) // 2 :], batch[: len(batch) // 2]]


def errors_of_proofhouse(program: Path, changes: list[Change], data_folder: Path) -> dict[str, list[Finding]]:
    with tempfile.TemporaryDirectory() as folder:
        write_mod(changes, Path(folder), with_markers=False)
        command = [str(program), "check", folder, "--base", str(data_folder), "--format", "json"]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(f"`check` could not run: {run.stderr.strip()}")
    errors: dict[str, list[Finding]] = defaultdict(list)
    for finding in json.loads(run.stdout)["findings"]:
        tag = TAG_PATTERN.search(finding["file"])
        if tag and finding["severity"] == "error":
            errors[tag[0]].append(finding)
    return errors
