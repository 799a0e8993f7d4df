//! The arithmetic of `relative`, `proportional`, `extend`, `delete` and `replace_materials`.

use serde_json::{Map, Value};

use super::{Index, Modifier, Resolved, each};
use crate::loader::{MODIFIER_KEYS, ModifierSupport};
use crate::target::NumberForm;
use crate::{Field, Kind, Measure, Shape, Target, define, json_number};

/// A field's value where it is not simply what one record wrote.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Computed {
    pub key: String,
    pub value: Value,
    pub modifier: Modifier,
}

pub(super) fn compute(record: &Resolved, index: Option<&Index>) -> Vec<Computed> {
    let written = &record.record;
    let changes = MODIFIER_KEYS.map(|key| written.get(key));
    if record.parent_error.is_some() || record.parent.is_none() && changes.iter().all(Option::is_none) {
        return Vec::new();
    }
    let Some(schema) = record.schema() else { return Vec::new() };
    let [relative, proportional, extend, delete] = changes;
    let modifiers = Modifiers { record, relative, proportional, extend, delete };
    let changed_keys = changes.into_iter().flatten().filter_map(Value::as_object).flat_map(Map::keys);
    let merged_keys = record.target.dialect().additive.iter().copied();
    let keys: Vec<&str> = changed_keys.map(String::as_str).chain(merged_keys).collect();
    let may_change = |field: &&Field| field.is_damage || keys.contains(&field.key.as_str());
    let compute = |field: &Field| {
        let (value, modifier) =
            modifiers.number(field).or_else(|| modifiers.list(field)).or_else(|| modifiers.damage(field))?;
        Some(Computed { key: field.key.clone(), value, modifier })
    };
    let mut computed: Vec<_> = schema.fields().iter().filter(may_change).filter_map(compute).collect();
    modifiers.encumbrance(&mut computed);
    if let Some(index) = index {
        modifiers.materials(index, &mut computed);
    }
    computed
}

/// What tells an element of a list from the others: itself, or for `["CUT", 1]` its first part.
pub(crate) fn identity_of(element: &Value) -> &Value {
    element.get(0).or_else(|| element.get("type")).or_else(|| element.get("fault")).unwrap_or(element)
}

struct Modifiers<'a> {
    record: &'a Resolved,
    relative: Option<&'a Value>,
    proportional: Option<&'a Value>,
    extend: Option<&'a Value>,
    delete: Option<&'a Value>,
}

impl Modifiers<'_> {
    fn literal(&self, key: &str) -> Option<&Value> {
        self.record.record.get(key)
    }

    fn support(&self, key: &str) -> ModifierSupport {
        ModifierSupport::of(&self.record.record, self.record.target, key)
    }

    fn inherited(&self, key: &str) -> Option<&Value> {
        self.record.parent.as_ref()?.get(key)
    }

    /// The value as it is before this record's modifiers. [`Resolved::get`] would wait for the very work that asks.
    fn unmodified(&self, key: &str) -> Option<&Value> {
        self.literal(key).filter(|_| self.record.field(key).is_some()).or_else(|| self.inherited(key))
    }

    fn number(&self, field: &Field) -> Option<(Value, Modifier)> {
        let dialect = self.record.target.dialect();
        let key = field.key.as_str();
        if self.relative.is_none() && self.proportional.is_none() {
            return None;
        }
        let (form, change) = dialect.precedence.iter().find_map(|form| {
            let change = match form {
                NumberForm::Literal => self.literal(key),
                NumberForm::Relative => self.relative?.get(key),
                NumberForm::Proportional => self.proportional?.get(key),
            };
            Some((*form, change?))
        })?;
        let support = self.support(key);
        // Only a reader that cannot take both lets a modifier override a plain value.
        let is_overruled = self.literal(key).is_some() && !support.must_stand_alone && !field.is_damage;
        if form == NumberForm::Literal || is_overruled || !support.scales {
            return None;
        }
        let adds = form == NumberForm::Relative;
        let base = self.inherited(key).or(field.default.as_ref());
        let apply =
            |old: f64, change: &Value| Some(if adds { old + change.as_f64()? } else { old * change.as_f64()? });
        let apply_whole = |old: f64| {
            let runs_low = !adds && dialect.decimal_factors_run_low && change.is_f64();
            Some((apply(old, change)? * if runs_low { 1.0 - 1e-12 } else { 1.0 }).trunc())
        };
        let value = match field.shapes.first()? {
            _ if field.is_damage => {
                if !change.is_object() && !change.is_array() {
                    return None;
                }
                let changed = changed_damage(base?, change, adds, dialect.damage_change_keeps_other_types);
                match self.literal(key) {
                    Some(literal) => summed_damage(literal, &changed),
                    None => changed,
                }
            }
            Shape::Quantity { measure, .. } => {
                let from = self.record.parent.as_ref().and_then(|parent| parent.origin(key));
                let old = measure.read(base?, from.map_or(self.record.target, |origin| origin.from.target))?;
                let new = if adds {
                    old.checked_add(measure.read(change, self.record.target)?)?
                } else {
                    let finest = measure.finest_amount(self.record.target);
                    (apply_whole((old / finest) as f64)? as i64).checked_mul(finest)?
                };
                measure.format(new).into()
            }
            Shape::Number { is_whole, .. } => {
                let old = if key == "to_hit" {
                    define::to_hit(base, self.record.target)
                } else {
                    base.map_or(Some(0.0), Value::as_f64)?
                };
                json_number(if *is_whole { apply_whole(old)? } else { apply(old, change)? })
            }
            Shape::Map { .. } => {
                let changed = |(kind, old): (&String, &Value)| {
                    let new = old
                        .as_f64()
                        .and_then(|old| apply(old, change.get(kind).or(change.get("all")).unwrap_or(change)));
                    (kind.clone(), new.map_or_else(|| old.clone(), |new| json_number(new.floor())))
                };
                let mut amounts = base.and_then(Value::as_object).cloned().unwrap_or_default();
                if adds && dialect.relative_adds_melee_types {
                    for kind in change.as_object()?.keys().filter(|kind| *kind != "all") {
                        amounts.entry(kind).or_insert(0.into());
                    }
                }
                if amounts.is_empty() {
                    return None;
                }
                amounts.iter().map(changed).collect()
            }
            _ => return None,
        };
        Some((value, if adds { Modifier::Relative } else { Modifier::Proportional }))
    }

    fn list(&self, field: &Field) -> Option<(Value, Modifier)> {
        let dialect = self.record.target.dialect();
        let key = field.key.as_str();
        if field.is_damage || !matches!(field.shapes.first()?, Shape::List { .. }) {
            return None;
        }
        let added = self.extend.and_then(|lists| lists.get(key));
        let deleted = self.delete.and_then(|lists| lists.get(key));
        let is_additive = dialect.additive.contains(&key);
        if added.or(deleted).is_none() && !is_additive {
            return None;
        }
        let mut list = self.inherited(key).map(each).unwrap_or_default().to_vec();
        if let Some(literal) = self.literal(key) {
            let is_merged = is_additive && !list.is_empty();
            append(&mut list, literal);
            return is_merged.then(|| (list.into(), Modifier::Merge));
        }
        if !self.support(key).extends || self.record.parent.is_none() && !dialect.extends_without_parent {
            return None;
        }
        // The game keeps modes, slots and materials by name, and an entry that is there already stays as it is.
        let is_kept_by_name = self.record.target != Target::Native;
        let is_new = |entry: &&Value| !is_kept_by_name || list.iter().all(|old| identity_of(old) != identity_of(entry));
        let new_entries: Value = added.map(each).unwrap_or_default().iter().filter(is_new).cloned().collect();
        append(&mut list, &new_entries);
        list.retain(|kept| {
            deleted.map(each).unwrap_or_default().iter().all(|gone| identity_of(gone) != identity_of(kept))
        });
        added.or(deleted).map(|_| (list.into(), if added.is_some() { Modifier::Extend } else { Modifier::Delete }))
    }

    /// In the older releases, damage written outright keeps the parent's members that it omits.
    fn damage(&self, field: &Field) -> Option<(Value, Modifier)> {
        if !field.is_damage || !self.record.target.dialect().damage_keeps_members {
            return None;
        }
        let literal = self.literal(&field.key)?;
        let inherited = self.inherited(&field.key)?;
        let fill = |part: &Value| {
            let old = each(inherited).iter().find(|old| old["damage_type"] == part["damage_type"]);
            let mut members = old.and_then(Value::as_object).cloned().unwrap_or_default();
            members.extend(part.as_object().cloned().unwrap_or_default());
            Value::Object(members)
        };
        let parts: Vec<_> = each(literal).iter().map(fill).collect();
        (parts != each(literal)).then(|| (like(literal, parts), Modifier::Merge))
    }

    /// A change of encumbrance is written at the top, and applies to every covering.
    fn encumbrance(&self, computed: &mut Vec<Computed>) {
        let change = |modifier: Option<&Value>| modifier?.get("encumbrance")?.as_f64();
        let added = change(self.relative);
        let factor = change(self.proportional);
        if added.is_none() && factor.is_none() {
            return;
        }
        let Some(mut coverings) = self.unmodified("armor").and_then(Value::as_array).cloned() else { return };
        for old in coverings.iter_mut().filter_map(|covering| covering.get_mut("encumbrance")) {
            let changed = each(old)
                .iter()
                .filter_map(Value::as_f64)
                .map(|old| json_number(((old + added.unwrap_or(0.0)) * factor.unwrap_or(1.0)).trunc()));
            *old = like(old, changed.collect());
        }
        let modifier = if factor.is_some() { Modifier::Proportional } else { Modifier::Relative };
        put(computed, "armor", coverings.into(), modifier);
    }

    /// Swaps materials, and rescales the weight by the densities of their shares.
    fn materials(&self, index: &Index, computed: &mut Vec<Computed>) {
        let Some(swaps) = self
            .literal("replace_materials")
            .filter(|_| self.record.field("replace_materials").is_some())
            .and_then(Value::as_object)
        else {
            return;
        };
        let current = |computed: &[Computed], key: &str| {
            computed
                .iter()
                .find(|computed| computed.key == key)
                .map(|computed| &computed.value)
                .or(self.unmodified(key))
                .cloned()
        };
        let density = |id: &Value| {
            index.get(Kind::Material, id.as_str()?)?.get("density")?.as_f64().filter(|density| *density > 0.0)
        };
        let materials = current(computed, "material");
        let coverings = current(computed, "armor");
        let plies = || coverings.iter().flat_map(each).flat_map(|covering| each(&covering["material"]));
        let made_of: Vec<_> =
            materials.as_ref().map_or_else(|| plies().collect(), |materials| each(materials).iter().collect());
        let mut shares = 0.0;
        let mut scaled = 0.0;
        for material in made_of {
            let old = identity_of(material);
            let share = material["portion"].as_f64().unwrap_or(1.0);
            let ratio = old.as_str().and_then(|id| Some(density(swaps.get(id)?)? / density(old)?));
            shares += share;
            scaled += share * ratio.unwrap_or(1.0);
        }
        if shares > 0.0
            && let Some(weight) = current(computed, "weight")
            && let Some(mg) = Measure::Mass.read(&weight, self.record.target)
        {
            put(
                computed,
                "weight",
                Measure::Mass.format((mg as f64 * scaled / shares) as i64).into(),
                Modifier::ReplaceMaterials,
            );
        }
        if let Some(mut materials) = materials {
            swap(&mut materials, swaps);
            put(computed, "material", materials, Modifier::ReplaceMaterials);
        }
        if let Some(mut coverings) = coverings {
            for covering in coverings.as_array_mut().into_iter().flatten() {
                if let Some(plies) = covering.get_mut("material") {
                    swap(plies, swaps);
                }
            }
            put(computed, "armor", coverings, Modifier::ReplaceMaterials);
        }
    }
}

fn put(computed: &mut Vec<Computed>, key: &str, value: Value, modifier: Modifier) {
    computed.retain(|earlier| earlier.key != key);
    computed.push(Computed { key: key.into(), value, modifier });
}

fn swap(materials: &mut Value, swaps: &Map<String, Value>) {
    match materials {
        Value::Array(materials) => {
            for material in materials {
                swap(material, swaps);
            }
        }
        Value::Object(material) => {
            if let Some(id) = material.get_mut("type") {
                swap(id, swaps);
            }
        }
        id => *id = id.as_str().and_then(|id| swaps.get(id)).unwrap_or(id).clone(),
    }
}

fn append(list: &mut Vec<Value>, more: &Value) {
    for element in each(more) {
        if !list.contains(element) {
            list.push(element.clone());
        }
    }
}

/// The parts as a list, or alone if the model is no list.
fn like(model: &Value, mut parts: Vec<Value>) -> Value {
    if model.is_array() || parts.len() != 1 { parts.into() } else { parts.swap_remove(0) }
}

/// The older releases add what a modifier makes of the parent's damage to the damage that is written beside it.
fn summed_damage(literal: &Value, changed: &Value) -> Value {
    let mut parts = each(literal).to_vec();
    for added in each(changed) {
        let Some(part) = parts.iter_mut().find(|part| part["damage_type"] == added["damage_type"]) else {
            parts.push(added.clone());
            continue;
        };
        for member in ["amount", "armor_penetration"].into_iter().filter(|member| added.get(member).is_some()) {
            let sum = part[member].as_f64().unwrap_or(0.0) + added[member].as_f64().unwrap_or(0.0);
            if let Some(members) = part.as_object_mut() {
                members.insert(member.into(), json_number(sum));
            }
        }
    }
    like(literal, parts)
}

/// Changes the given members of the parts whose type matches, with no rounding.
fn changed_damage(base: &Value, change: &Value, adds: bool, keeps_other_types: bool) -> Value {
    let is_named = |part: &Value| each(change).iter().any(|change| change["damage_type"] == part["damage_type"]);
    let is_kept = |part: &&Value| part.is_object() && (keeps_other_types || is_named(part));
    let mut parts: Vec<_> = each(base).iter().filter(is_kept).cloned().collect();
    for change in each(change) {
        let Some(part) = parts.iter_mut().find(|part| part["damage_type"] == change["damage_type"]) else { continue };
        for (member, by) in change.as_object().into_iter().flatten() {
            let old = part[member].as_f64().unwrap_or(if member.ends_with("multiplier") { 1.0 } else { 0.0 });
            if let Some(by) = by.as_f64() {
                part[member] = json_number(if adds { old + by } else { old * by });
            }
        }
        // The damage for each length of barrel moves with an addition, and not with a factor.
        let barrels = part.get_mut("barrels").and_then(Value::as_array_mut).filter(|_| adds).into_iter().flatten();
        for amount in barrels.filter_map(|barrel| barrel.get_mut("amount")) {
            *amount = json_number(amount.as_f64().unwrap_or(0.0) + change["amount"].as_f64().unwrap_or(0.0));
        }
    }
    like(base, parts)
}
