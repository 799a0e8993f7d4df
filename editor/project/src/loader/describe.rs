//! A loader's rule, in the words of a message.

use super::rule::Bounds;
use super::{Loader, Rule, Shape};

/// What a value must be, as in "a whole number of at least 0".
pub(crate) fn expected(loader: &Loader, rule: &Rule) -> String {
    let mut shapes = Vec::new();
    gather(loader, rule, &mut shapes);
    shapes.join(" or ")
}

fn gather(loader: &Loader, rule: &Rule, shapes: &mut Vec<String>) {
    let shape = match &rule.shape {
        Shape::Named(name) => {
            if let Some(named_rule) = loader.rule(name) {
                gather(loader, named_rule, shapes);
            }
            return;
        }
        Shape::Either(choices) => {
            for choice in choices {
                gather(loader, choice, shapes);
            }
            return;
        }
        Shape::List { entry, takes_one: true, .. } => {
            gather(loader, entry, shapes);
            "a list".into()
        }
        Shape::List { .. } => "a list".into(),
        Shape::Tuple { least_entries, .. } => format!("a list of {least_entries}"),
        Shape::Any => "any value".into(),
        Shape::Boolean => "true or false".into(),
        Shape::String | Shape::Choice { .. } => "a text".into(),
        Shape::Id(_) => "an id".into(),
        Shape::Number { is_whole: true, bounds, .. } => with_bounds("a whole number", *bounds),
        Shape::Number { bounds, .. } => with_bounds("a number", *bounds),
        Shape::Quantity { measure, .. } => {
            format!("{} in one of {}", measure.noun(), measure.common_unit_list())
        }
        Shape::AnyObject | Shape::Object(_) | Shape::Map { .. } => "an object".into(),
    };
    if !shapes.contains(&shape) {
        shapes.push(shape);
    }
}

fn with_bounds(noun: &str, bounds: Bounds) -> String {
    match (bounds.least, bounds.most) {
        (Some(least), Some(most)) => format!("{noun} from {least} to {most}"),
        (Some(least), None) => format!("{noun} of at least {least}"),
        (None, Some(most)) => format!("{noun} of at most {most}"),
        (None, None) if bounds.excludes_zero => format!("{noun} other than 0"),
        (None, None) => noun.into(),
    }
}
