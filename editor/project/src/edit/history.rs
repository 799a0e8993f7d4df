//! Undo and redo. A step is the splices that take it back.

use std::collections::HashMap;

use crate::text::Splice;
use crate::{Document, Project, RecordKey};

/// Names one drag, or one spell of typing in a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

type Splices = Vec<(usize, Splice)>;

#[derive(Debug)]
struct Step {
    splices: Splices,
    /// The record to look at after making these splices, and after taking them back.
    subjects: (Option<RecordKey>, Option<RecordKey>),
}

#[derive(Debug, Default)]
pub(crate) struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The gesture that the last step is still open to.
    gesture: Option<Gesture>,
}

impl History {
    pub fn push(
        &mut self,
        splices: Splices,
        gesture: Option<Gesture>,
        before: Option<RecordKey>,
        after: Option<RecordKey>,
    ) {
        if splices.is_empty() {
            return;
        }
        self.redo.clear();
        match self.undo.last_mut() {
            Some(last) if gesture.is_some() && gesture == self.gesture => last.splices.extend(splices),
            _ => self.undo.push(Step { splices, subjects: (before.or(after), after) }),
        }
        self.gesture = gesture;
    }

    /// Follows documents to their new places.
    pub fn renumber(&mut self, places: &HashMap<usize, usize>) {
        for step in self.undo.iter_mut().chain(&mut self.redo) {
            let subjects = [&mut step.subjects.0, &mut step.subjects.1].into_iter().flatten();
            let documents = step.splices.iter_mut().map(|(document, _)| document);
            for document in documents.chain(subjects.map(|key| &mut key.document)) {
                *document = places.get(document).copied().unwrap_or(*document);
            }
        }
    }

    pub fn join_last_two_steps(&mut self) {
        if let [.., earlier, last] = &mut self.undo[..] {
            earlier.splices.append(&mut last.splices);
            self.undo.pop();
        }
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }
}

/// Makes splices last to first, and returns those that take that back.
pub(super) fn revert(documents: &mut [Document], splices: Splices) -> Splices {
    let mut merged: Splices = Vec::new();
    for (document, splice) in splices.into_iter().rev() {
        // A drag leaves hundreds of splices of one number, of which only the first matters.
        match merged.last_mut() {
            Some((last_document, last))
                if *last_document == document
                    && splice.span == (last.span.start..last.span.start + last.text.len()) =>
            {
                last.text = splice.text;
            }
            _ => merged.push((document, splice)),
        }
    }
    let mut inverses = Vec::with_capacity(merged.len());
    for (document, splice) in merged {
        let inverse = documents[document].splice(&splice);
        inverses.push((document, inverse));
    }
    inverses
}

impl Project {
    pub fn can_undo(&self) -> bool {
        !self.history.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.redo.is_empty()
    }

    /// Takes back the last step, and returns the record that it was about.
    pub fn undo(&mut self) -> Option<RecordKey> {
        let step = self.history.undo.pop()?;
        let (subject, inverse) = self.take(step);
        self.history.redo.push(inverse);
        subject
    }

    pub fn redo(&mut self) -> Option<RecordKey> {
        let step = self.history.redo.pop()?;
        let (subject, inverse) = self.take(step);
        self.history.undo.push(inverse);
        subject
    }

    fn take(&mut self, step: Step) -> (Option<RecordKey>, Step) {
        let (now, then) = step.subjects;
        let inverse = Step { splices: revert(&mut self.sources.documents, step.splices), subjects: (then, now) };
        self.history.end_gesture();
        self.refresh();
        (now.filter(|key| self.entry(*key).is_some()), inverse)
    }
}
