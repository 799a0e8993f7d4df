//! What one record's change does to all that rests on it, in a few sentences.

use proofhouse_project::Group;

use super::{FigureChange, PlayChange};

/// The rest is in the list of what moved in play.
const MOST_SENTENCES: usize = 4;

/// One figure in each item of one group in which it changed.
struct Gathered<'a> {
    first: &'a FigureChange,
    group: Group,
    pairs: Vec<(f64, f64)>,
}

impl Gathered<'_> {
    fn sentence(&self) -> String {
        let count = self.pairs.len();
        let mean = |side: fn(&(f64, f64)) -> f64| Some(self.pairs.iter().map(side).sum::<f64>() / count as f64);
        let noun = match self.group {
            Group::Armor => "armour items".into(),
            Group::Guns | Group::Melee | Group::Shields => self.group.title().to_lowercase(),
            _ => "cases".into(),
        };
        let whose = if count == 1 {
            format!("1 {}", noun.trim_end_matches('s'))
        } else {
            format!("{count} {noun}, on average")
        };
        let change = FigureChange { before: mean(|pair| pair.0), after: mean(|pair| pair.1), ..self.first.clone() };
        format!("{} for {whose}", change.text())
    }
}

/// The first figures, each as its mean over the items in which it changed.
pub(super) fn in_sentences<'a>(changes: impl Iterator<Item = &'a PlayChange>) -> Vec<String> {
    let mut gathered: Vec<Gathered<'_>> = Vec::new();
    for (group, figure) in changes.flat_map(|change| change.figures.iter().map(|figure| (change.group, figure))) {
        let Some(pair) = figure.before.zip(figure.after) else { continue };
        match gathered.iter_mut().find(|earlier| earlier.first.name == figure.name && earlier.group == group) {
            Some(earlier) => earlier.pairs.push(pair),
            None => gathered.push(Gathered { first: figure, group, pairs: vec![pair] }),
        }
    }
    gathered.iter().take(MOST_SENTENCES).map(Gathered::sentence).collect()
}
