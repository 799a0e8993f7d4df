//! Turns resolved records into the engine's definitions. Nothing past here knows of targets.
//!
//! A value of the wrong type counts as absent, so that a half-typed record can still be tried.

mod armor;
mod catalog;
mod gun;
mod item;
mod monster;
mod parts;
mod reader;
mod rest;

pub(crate) use armor::parts_named;
pub(crate) use catalog::{catalog, fault, first_conversion, magazines_of, patched};
pub(crate) use item::{item, light_of_flag, materials, to_hit};
pub use monster::MonsterOmissions;
pub(crate) use monster::{is_read_of_monster, monster_omissions};
#[cfg(test)]
pub(crate) use reader::KEYS_READ;
pub(crate) use reader::plain_text;
pub(crate) use rest::deserialize;
