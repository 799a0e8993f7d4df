//! The arithmetic between a record and its parent: told in words, and worked backwards.

use serde_json::{Value, json};

use super::{Modifier, Origin, Resolved, each};
use crate::loader::ModifierSupport;
use crate::{Shape, json_number};

/// A factor with more decimals would say nothing to a reader.
const MOST_DECIMALS: i32 = 6;

impl Resolved {
    /// What `relative` or `proportional` must say for a field to come to the value that it has now.
    /// None if the target could not get there that way.
    pub fn change_from_parent(&self, key: &str, modifier: Modifier) -> Option<Value> {
        let field = self.field(key)?;
        let dialect = self.target.dialect();
        let new = self.origin(key)?;
        let old = self.parent.as_ref()?.origin(key)?;
        let adds = modifier == Modifier::Relative;
        let change = |new: f64, old: f64, is_whole: bool| {
            let runs_low = if dialect.decimal_factors_run_low { 1.0 - 1e-12 } else { 1.0 };
            let gives_new = |factor: &f64| {
                if !is_whole {
                    return json_number(old * factor) == json_number(new);
                }
                let shortfall = if factor.fract() == 0.0 { 1.0 } else { runs_low };
                (old * factor * shortfall).trunc() == new
            };
            let factors = (0..=MOST_DECIMALS).map(|decimals| 10_f64.powi(decimals)).flat_map(|scale| {
                let nearest = (new / old * scale).round();
                [nearest / scale, (nearest + 1.0) / scale]
            });
            if adds {
                Some(new - old)
            } else {
                factors.filter(|factor| *factor > 0.0 && *factor != 1.0).find(gives_new)
            }
        };
        match field.shapes.first().filter(|_| ModifierSupport::of(&self.record, self.target, key).scales)? {
            _ if field.is_damage => {
                let [new] = each(new.value) else { return None };
                let [old] = each(old.value) else { return None };
                let mut rest = new.clone();
                *rest.get_mut("amount")? = old.get("amount")?.clone();
                let by = change(new["amount"].as_f64()?, old["amount"].as_f64()?, false).filter(|_| rest == *old)?;
                Some(json!({ "damage_type": new["damage_type"], "amount": json_number(by) }))
            }
            Shape::Quantity { measure, .. } => {
                let new = measure.read(new.value, new.from.target)?;
                let old = measure.read(old.value, old.from.target)?;
                let by = change(new as f64, old as f64, true)?;
                Some(if adds { measure.format(by as i64).into() } else { json_number(by) })
            }
            Shape::Number { is_whole, .. } => {
                change(new.value.as_f64()?, old.value.as_f64()?, *is_whole).map(json_number)
            }
            _ => None,
        }
    }

    /// How a field comes by its value, as in "600 × 0.5 = 300, from `ball`". None if the record
    /// simply gives it.
    pub fn working(&self, key: &str) -> Option<String> {
        let Origin { value, from, modifier } = self.origin(key).or_else(|| self.find(key, |_| true))?;
        let Some(modifier) = modifier else {
            return (from.serial != self.serial).then(|| format!("from `{}`", from.id()));
        };
        let shown = |value: &Value| value.as_str().map_or_else(|| crate::layout::inline(value), str::to_owned);
        let change = |modifier: Modifier| from.record.value()[modifier.key()].get(key);
        let inherited = from.parent.as_ref().and_then(|parent| parent.origin(key));
        let source = inherited.map_or("the default".into(), |origin| format!("`{}`", origin.from.id()));
        let old = inherited.map(|origin| origin.value).or_else(|| from.field(key)?.default.as_ref());
        let working = match (modifier, old.zip(change(modifier))) {
            (Modifier::Relative | Modifier::Proportional, Some((old, by)))
                if !by.is_object() && !by.is_array() && !old.is_object() =>
            {
                let sign = if modifier == Modifier::Relative { "+" } else { "×" };
                format!("{} {sign} {} = {}, from {source}", shown(old), shown(by), shown(value)).replace("+ -", "− ")
            }
            (Modifier::Merge, _) => format!("merged with that of {source}"),
            (Modifier::Extend | Modifier::Delete, _) => {
                let ways = [("with", Modifier::Extend), ("without", Modifier::Delete)];
                let listed = |list: &Value| each(list).iter().map(shown).collect::<Vec<_>>().join(", ");
                let changes: Vec<_> =
                    ways.iter().filter_map(|(word, way)| Some(format!("{word} {}", listed(change(*way)?)))).collect();
                format!("from {source}, {}", changes.join(" and "))
            }
            _ => format!("from {source}, changed by `{}`", modifier.key()),
        };
        Some(if from.serial == self.serial { working } else { format!("{working}, by way of `{}`", from.id()) })
    }
}
