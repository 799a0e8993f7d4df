//! The records that have been looked at, for going back and forward.

use proofhouse_project::{Kind, Project, RecordKey};

#[derive(Default)]
pub struct NavigationHistory {
    /// By id, which outlasts a record's place in its file.
    visited: Vec<(Kind, String)>,
    position: usize,
    last_key: Option<RecordKey>,
}

impl NavigationHistory {
    pub fn visit(&mut self, record: Option<(RecordKey, (Kind, String))>) {
        let Some((key, name)) = record else { return };
        let has_moved = self.last_key.replace(key) != Some(key);
        match self.visited.get_mut(self.position) {
            Some(entry) if *entry == name || !has_moved => *entry = name,
            _ => {
                self.visited.truncate(self.position + 1);
                self.visited.push(name);
                self.position = self.visited.len() - 1;
            }
        }
    }

    /// The nearest entry that way whose record is still there.
    pub fn peek(&self, project: &Project, is_forward: bool) -> Option<(usize, RecordKey)> {
        let record = |place: usize| Some((place, project.find(self.visited[place].0, &self.visited[place].1)?.0));
        if is_forward {
            (self.position + 1..self.visited.len()).find_map(record)
        } else {
            (0..self.position).rev().find_map(record)
        }
    }

    pub fn step(&mut self, project: &Project, is_forward: bool) -> Option<RecordKey> {
        let (place, key) = self.peek(project, is_forward)?;
        self.position = place;
        Some(key)
    }
}
