"""One small change to one real record."""

import copy
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import samples
from samples import Record

Place = tuple[str | int, ...]

# A change to these would make the record another's twin, or leave the game's messages with no name to go by.
IDENTITY_KEYS = ("id", "id_suffix", "type")
# The game judges these only on the screen where a player picks mods, which loading never shows.
UNJUDGED_KEYS = ("dependencies", "conflicts", "path")
FAMILIES_WITHOUT_PARENTS = ("MOD_INFO", "MIGRATION", "ammunition_type", "item_group", "requirement")
ID_PATTERN = re.compile(r"[A-Za-z][\w.-]+")


@dataclass
class Change:
    """`tag` is in the file's name and in every id and made-up word, so that a message can be traced to it."""

    tag: str
    family: str
    method: str
    pointer: str
    record: Record
    parent: Record | None = None
    companion: Record | None = None


@dataclass
class Site:
    """A value in a copy of a record, and what a method may use to change it."""

    record: Record
    place: Place
    tag: str
    donor: Record
    dice: random.Random

    @property
    def holder(self) -> Any:
        return value_at(self.record, self.place[:-1])

    @property
    def value(self) -> Any:
        return value_at(self.record, self.place)

    def replace(self, value: object) -> Place:
        self.holder[self.place[-1]] = value
        return self.place


def value_at(value: Any, place: Place) -> Any:
    for step in place:
        value = value[step]
    return value


def places_in(value: object, above: Place = ()) -> Iterator[Place]:
    """Of a long list, only the first few entries, or one record would outweigh many."""
    steps: list[tuple[str | int, object]] = []
    if isinstance(value, dict):
        steps = [(key, inner) for key, inner in value.items() if not key.startswith("//")]
    elif isinstance(value, list):
        steps = list(enumerate(value[:3]))
    for step, inner in steps:
        if above or step not in IDENTITY_KEYS:
            yield (*above, step)
            yield from places_in(inner, (*above, step))


def drop(site: Site) -> Place | None:
    del site.holder[site.place[-1]]
    return site.place[:-1]


def misspell_key(site: Site) -> Place | None:
    key = site.place[-1]
    if isinstance(key, int) or len(key) < 3:
        return None
    cut = site.dice.randrange(1, len(key))
    wrong = key[:cut] + key[cut - 1] + key[cut:]
    site.holder[wrong] = site.holder.pop(key)
    return (*site.place[:-1], wrong)


def change_type(site: Site) -> Place | None:
    value = site.value
    others: list[object]
    if isinstance(value, bool):
        others = [str(value).lower(), int(value)]
    elif isinstance(value, int | float):
        others = [str(value), [value], value + 0.5]
    elif isinstance(value, str):
        others = [3, [value], True]
    elif isinstance(value, list):
        others = [*value[:1], *value[:1], 3]
    else:
        others = [[value], site.tag, 3]
    return site.replace(site.dice.choice(others))


def change_sign(site: Site) -> Place | None:
    value = site.value
    factor = site.dice.choice((-1, -1, 0))
    if isinstance(value, int | float) and not isinstance(value, bool) and value != 0:
        return site.replace(value * factor)
    if isinstance(value, str) and (quantity := re.fullmatch(r"(\d+)( ?[A-Za-z]+)", value)):
        return site.replace(f"{int(quantity[1]) * factor}{quantity[2]}")
    return None


def break_reference(site: Site) -> Place | None:
    if isinstance(site.value, str) and ID_PATTERN.fullmatch(site.value) and site.place[0] not in UNJUDGED_KEYS:
        return site.replace(f"{site.value}_{site.tag}")
    return None


def move_key(site: Site) -> Place | None:
    """Brings in a key, with its value, from a record of another family."""
    foreign = [key for key in site.donor if key not in site.record and key not in (*IDENTITY_KEYS, "copy-from")]
    if not foreign:
        return None
    key = site.dice.choice(foreign)
    site.record[key] = copy.deepcopy(site.donor[key])
    return (key,)


def inherit_and_modify(site: Site) -> Place | None:
    """Turns the record into a child of its original that changes one field by a modifier."""
    key = str(site.place[0])
    value = site.record[key]
    if key in ("copy-from", "relative", "proportional", "extend", "delete", "subtypes"):
        return None
    modifier = site.dice.choice(("extend", "delete") if isinstance(value, list) else ("relative", "proportional"))
    if modifier == "proportional" and not isinstance(value, dict):
        value = site.dice.choice((0.5, 2, 1))
    kept = ("type", "subtypes", "id", "id_suffix", "name", "result")
    child = {name: inner for name, inner in site.record.items() if name in kept}
    site.record.clear()
    site.record.update(child | {modifier: {key: value}})
    return (modifier, key)


METHODS: tuple[Callable[[Site], Place | None], ...] = (
    drop,
    misspell_key,
    change_type,
    change_sign,
    break_reference,
    move_key,
    inherit_and_modify,
)


def is_usable(method: Callable[[Site], Place | None], family: str) -> bool:
    if method is inherit_and_modify:
        return family not in FAMILIES_WITHOUT_PARENTS
    # The game hangs at its first screen if a `MOD_INFO` has a value of the wrong type.
    return method is not change_type or family != "MOD_INFO"


class Changer:
    def __init__(self, families: dict[str, list[Record]], release: str, seed: int) -> None:
        self.families = families
        self.release = release
        self.dice = random.Random(seed)
        self.sites_by_key: dict[str, list[list[tuple[Record, Place]]]] = {}

    def make(self, number: int, family: str, preferred_method: str | None, *, spreads: bool, defers: bool) -> Change:
        tag = f"zq{number:05}"
        methods = [method for method in METHODS if is_usable(method, family)]
        named = [method for method in methods if method.__name__ == preferred_method]
        method = self.dice.choice(named or methods)
        for attempt in range(1, 10_000):
            # Some families have nothing for a method to work on, such as a number to negate.
            if attempt % 200 == 0:
                method = self.dice.choice(methods)
            original, place = self.pick_by_key(family) if spreads else self.pick_by_record(family)
            record = samples.renamed(original, tag)
            if method is inherit_and_modify and not isinstance(original.get("id", ""), str):
                continue
            changed_place = method(Site(record, place, tag, self.pick_donor(family), self.dice))
            if changed_place is None:
                continue
            change = Change(tag, family, method.__name__, "".join(f"/{step}" for step in changed_place), record)
            if method is inherit_and_modify:
                record["copy-from"] = samples.id_of(original)
                original = samples.empty_child(original)
            if family == "uncraft":
                change.companion = samples.plain_item(tag, self.release)
            if defers:
                self.defer(change, original, is_top_key_lost=method in (drop, misspell_key) and len(place) == 1)
            return change
        raise ValueError(f"no change can be made to a record of the family {family}")

    def defer(self, change: Change, original: Record, *, is_top_key_lost: bool) -> None:
        """The game survives a fatal mistake in a record that has had to wait for its parent."""
        keeps_parent = change.record.get("copy-from") == original.get("copy-from")
        # A copy of the record as its parent would give back the key that was taken away.
        would_mend = is_top_key_lost and "copy-from" not in original
        can_wait = all(samples.can_wait_for_parent(record, self.release) for record in (original, change.record))
        if can_wait and keeps_parent and not would_mend:
            change.parent = samples.late_parent(original, f"{change.tag}_parent")
            change.record["copy-from"] = samples.id_of(change.parent)

    def pick_donor(self, family: str) -> Record:
        other = self.dice.choice([name for name in self.families if name != family])
        return self.dice.choice(self.families[other])

    def pick_by_record(self, family: str) -> tuple[Record, Place]:
        while True:
            record = self.dice.choice(self.families[family])
            if places := list(places_in(record)):
                return record, self.dice.choice(places)

    def pick_by_key(self, family: str) -> tuple[Record, Place]:
        """Gives a rare key the same chance as a common one."""
        if family not in self.sites_by_key:
            sites = defaultdict(list)
            for record in self.families[family]:
                for place in places_in(record):
                    sites[tuple(step if isinstance(step, str) else "" for step in place[:4])].append((record, place))
            self.sites_by_key[family] = list(sites.values())
        return self.dice.choice(self.dice.choice(self.sites_by_key[family]))
