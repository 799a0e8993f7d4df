//! The order in which F8 goes through findings, while edits add some and take others away.

use std::collections::{HashMap, HashSet};

use proofhouse_project::{Finding, Project};

#[derive(Default)]
pub struct FindingWalk {
    /// Since the walk last started over.
    visited: HashSet<FindingName>,
    current: Option<FindingName>,
}

/// What a finding is known by, wherever edits move it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct FindingName {
    file: String,
    id: Option<String>,
    pointer: Option<String>,
    message: String,
    /// How many findings after it are otherwise named alike. Fixing from the top leaves that as it is.
    repeats_after: usize,
}

pub fn worst_first(project: &Project) -> Vec<&Finding> {
    let mut findings: Vec<_> = project.findings().iter().collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    findings
}

fn named(project: &Project) -> Vec<(FindingName, &Finding)> {
    let mut repeats = HashMap::new();
    let mut findings = Vec::new();
    for finding in worst_first(project).into_iter().rev() {
        let Finding { file, id, pointer, message, .. } = finding;
        let repeats_after = *repeats.entry((file, id, pointer, message)).and_modify(|count| *count += 1).or_insert(0);
        let name = FindingName {
            file: file.clone(),
            id: id.clone(),
            pointer: pointer.clone(),
            message: message.clone(),
            repeats_after,
        };
        findings.push((name, finding));
    }
    findings.reverse();
    findings
}

impl FindingWalk {
    /// The next that has not been visited. One that is worse than the current one comes first, wherever it is.
    pub fn next<'a>(&mut self, project: &'a Project) -> Option<&'a Finding> {
        let findings = named(project);
        if findings.iter().all(|(name, _)| self.visited.contains(name)) {
            self.visited.clear();
        }
        let current = self.place_among(&findings);
        let is_passed = |place: usize| {
            current
                .is_some_and(|current| place <= current && findings[place].1.severity == findings[current].1.severity)
        };
        let unvisited = (0..findings.len()).filter(|place| !self.visited.contains(&findings[*place].0));
        let place = unvisited.min_by_key(|place| is_passed(*place))?;
        Some(self.go_to(&findings[place]))
    }

    pub fn previous<'a>(&mut self, project: &'a Project) -> Option<&'a Finding> {
        let findings = named(project);
        let place = match self.place_among(&findings) {
            Some(current) => current.checked_sub(1),
            None => findings.iter().rposition(|(name, _)| self.visited.contains(name)),
        };
        // The one that is left is due again, so that going forward returns to it.
        if let Some(current) = &self.current {
            self.visited.remove(current);
        }
        Some(self.go_to(&findings[place.or(findings.len().checked_sub(1))?]))
    }

    pub fn visit(&mut self, project: &Project, finding: &Finding) {
        if let Some(found) = named(project).iter().find(|(_, listed)| std::ptr::eq(*listed, finding)) {
            self.go_to(found);
        }
    }

    /// The one that was last gone to, if it is still there.
    pub fn current<'a>(&self, project: &'a Project) -> Option<&'a Finding> {
        let name = self.current.as_ref()?;
        let is_alike = |finding: &&Finding| {
            (&finding.message, &finding.id, &finding.pointer, &finding.file)
                == (&name.message, &name.id, &name.pointer, &name.file)
        };
        project.findings().iter().filter(is_alike).nth_back(name.repeats_after)
    }

    fn place_among(&self, findings: &[(FindingName, &Finding)]) -> Option<usize> {
        findings.iter().position(|(name, _)| Some(name) == self.current.as_ref())
    }

    fn go_to<'a>(&mut self, (name, finding): &(FindingName, &'a Finding)) -> &'a Finding {
        self.visited.insert(name.clone());
        self.current = Some(name.clone());
        finding
    }
}
