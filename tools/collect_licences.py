"""Prints the licences of the crates that go into the program for a target, each text once."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

LICENCE_PREFIXES = ("licen", "copying", "notice", "unlicense", "ofl", "ufl")


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates(target: str) -> list[dict[str, Any]]:
    listing = cargo("tree", "--locked", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in listing.splitlines()}
    metadata = json.loads(cargo("metadata", "--locked", "--format-version", "1", "--filter-platform", target))
    others = [crate for crate in metadata["packages"] if crate["source"]]
    return [crate for crate in others if (crate["name"], f"v{crate['version']}") in linked]


def licence_texts(crate: dict[str, Any]) -> list[str]:
    """Fonts and C sources have licences of their own, in the crate's subfolders."""
    folder = Path(crate["manifest_path"]).parent
    named = [path for path in folder.rglob("*") if path.name.lower().startswith(LICENCE_PREFIXES)]
    files = sorted({*named, *folder.glob("fonts/*.txt")})
    texts = [file for file in files if file.is_file() and file.suffix != ".rs"]
    return [file.read_text(encoding="utf-8", errors="replace").strip() for file in texts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="such as x86_64-pc-windows-gnu")
    lines = ["Proofhouse is built with these crates. The source of each is at its address.", ""]
    crates_by_text: dict[str, list[str]] = {}
    for crate in linked_crates(parser.parse_args().target):
        lines.append(f"{crate['name']} {crate['version']}: {crate['license']} ({crate['repository']})")
        for text in licence_texts(crate):
            crates_by_text.setdefault(text, []).append(crate["name"])
    for text, names in crates_by_text.items():
        lines += ["", "=" * 80, ", ".join(dict.fromkeys(names)), "=" * 80, text]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
