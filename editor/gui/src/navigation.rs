//! The records that have been looked at, for going back and forward.

use proofhouse_project::{Kind, Project, RecordKey};

#[derive(Default)]
pub struct NavigationHistory {
    /// By id, which outlasts a record's place in its file.
    stops: Vec<(Kind, String)>,
    here: usize,
    last_key: Option<RecordKey>,
}

impl NavigationHistory {
    pub fn visit(&mut self, record: Option<(RecordKey, (Kind, String))>) {
        let Some((key, name)) = record else { return };
        let has_moved = self.last_key.replace(key) != Some(key);
        match self.stops.get_mut(self.here) {
            Some(stop) if *stop == name || !has_moved => *stop = name,
            _ => {
                self.stops.truncate(self.here + 1);
                self.stops.push(name);
                self.here = self.stops.len() - 1;
            }
        }
    }

    /// The nearest stop that way whose record is still there.
    pub fn peek(&self, project: &Project, is_forward: bool) -> Option<(usize, RecordKey)> {
        let record = |place: usize| Some((place, project.find(self.stops[place].0, &self.stops[place].1)?.0));
        if is_forward {
            (self.here + 1..self.stops.len()).find_map(record)
        } else {
            (0..self.here).rev().find_map(record)
        }
    }

    pub fn step(&mut self, project: &Project, is_forward: bool) -> Option<RecordKey> {
        let (place, key) = self.peek(project, is_forward)?;
        self.here = place;
        Some(key)
    }
}
