"""The real records that changes start from, and copies of them that can load beside the originals."""

import copy
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

Record = dict[str, Any]

OLD_ITEM_TYPES = ("GENERIC", "GUN", "AMMO", "MAGAZINE", "GUNMOD", "ARMOR", "TOOL_ARMOR", "TOOL", "TOOLMOD")
OTHER_OLD_ITEM_TYPES = ("BATTERY", "BIONIC_ITEM", "BOOK", "COMESTIBLE", "ENGINE", "PET_ARMOR", "WHEEL")
ROLES = ("GUNMOD", "GUN", "MAGAZINE", "AMMO", "ARMOR")
RECIPE_TYPES = ("recipe", "uncraft")
OTHER_TYPES = (
    "ammunition_type",
    "fault",
    "fault_fix",
    "fault_group",
    "material",
    "technique",
    "weapon_category",
    "json_flag",
    "item_group",
    "requirement",
    "MIGRATION",
    "MOD_INFO",
)


def is_item(record: Record) -> bool:
    return record.get("type") in ("ITEM", *OLD_ITEM_TYPES, *OTHER_OLD_ITEM_TYPES)


def family_of(record: Record) -> str | None:
    """What a record is sampled as, or None if its type is not modelled."""
    type_name: str = record.get("type", "")
    if is_item(record):
        roles = record.get("subtypes", type_name.split("_") if type_name == "TOOL_ARMOR" else [type_name])
        is_melee = any(key in record for key in ("melee_damage", "bashing", "cutting"))
        return next((role.lower() for role in ROLES if role in roles), "melee" if is_melee else "other item")
    if type_name in RECIPE_TYPES:
        # The game checks a camp's blueprint against map generation, which is not modelled.
        return type_name if "result" in record and "construction_blueprint" not in record else None
    return type_name if type_name in OTHER_TYPES else None


def depends_on_its_id(record: Record) -> bool:
    """Whether the game would complain of a copy under another id, even with nothing changed."""
    is_bionic = "BIONIC_ITEM" in (record["type"], *record.get("subtypes", []))
    is_nested_recipe = record.get("subcategory") == "CSC_*_NESTED"
    return is_bionic or is_nested_recipe or "abstract" in record or record.get("core", False)


def read_families(data_folder: Path) -> dict[str, list[Record]]:
    files = [file for part in ("core", "json") for file in sorted((data_folder / part).rglob("*.json"))]
    families: dict[str, list[Record]] = defaultdict(list)
    for file in files + sorted(data_folder.glob("mods/*/modinfo.json")):
        content = json.loads(file.read_bytes())
        for record in content if isinstance(content, list) else [content]:
            family = family_of(record)
            is_base_or_mod_info = (family == "MOD_INFO") == (file.name == "modinfo.json")
            if family and is_base_or_mod_info and not depends_on_its_id(record):
                families[family].append(record)
    return dict(families)


def renamed(record: Record, name: str) -> Record:
    twin = copy.deepcopy(record)
    twin[{"recipe": "id_suffix", "uncraft": "result"}.get(record["type"], "id")] = name
    if record["type"] == "MOD_INFO":
        twin.pop("ident", None)
    return twin


def id_of(record: Record) -> str:
    if record["type"] in RECIPE_TYPES:
        return "_".join(record[key] for key in ("result", "variant", "id_suffix") if key in record)
    return str(record.get("id") or record["abstract"])


def empty_child(record: Record) -> Record:
    """A record that only copies from this one."""
    kept = ("type", "subtypes", "id", "name", "result")
    return {key: copy.deepcopy(record[key]) for key in kept if key in record} | {"copy-from": id_of(record)}


def plain_item(name: str, release: str) -> Record:
    """Something for a renamed disassembly to take apart."""
    sizes = {"weight": "1 kg", "volume": "1 L"}
    texts = {"name": "thing", "description": "A thing.", "symbol": "x"}
    return {"type": "ITEM" if release == "0.I" else "GENERIC", "id": name} | sizes | texts


def can_wait_for_parent(record: Record, release: str) -> bool:
    """Other records are dropped in silence if their parent loads after them, or cannot have a parent."""
    if record["type"] in ("fault", "fault_fix"):
        return release == "0.I"
    if record["type"] in ("material", "json_flag"):
        return release != "0.F"
    # Requirements are finished with by the time that the game comes back to a waiting recipe.
    return is_item(record) or (record["type"] == "recipe" and "LIST" not in json.dumps(record))


def late_parent(original: Record, name: str) -> Record:
    """A stand-in for the record's parent, or with none, for the record itself."""
    if "copy-from" not in original:
        return renamed(original, name)
    if not is_item(original):
        return renamed(empty_child(original) | {"copy-from": original["copy-from"]}, name)
    # The parent may be a template that lacks much, so its stand-in has to be one too.
    type_name = "ITEM" if original["type"] == "ITEM" else "GENERIC"
    return {"type": type_name, "abstract": name, "copy-from": original["copy-from"], "name": "stand-in"}
