use foldhash::{HashMap, HashMapExt, HashSet};

use super::{Check, Lint};
use crate::analysis::Analysis;
use crate::finding::Remark;
use crate::sources::Sources;
use crate::{Kind, Layer, RecordKey, Severity};

pub(super) const LINT: Lint = Lint {
    code: "duplicate-id",
    why: "Of two records with one id, the later replaces the earlier whole, and from 0.H on two items in one mod \
          stop the game. To patch a record, copy from its own id.",
    bad: r#"[ { "type": "ITEM", "id": "brick", "name": "brick" },
  { "type": "ITEM", "id": "brick", "name": "red brick" } ]"#,
    good: r#"[ { "type": "ITEM", "id": "brick", "name": "brick" },
  { "type": "ITEM", "id": "red_brick", "name": "red brick" } ]"#,
    check: Check::Project(check),
};

/// Both records get the finding, since either may be the one to change.
fn check(sources: &Sources, _: &Analysis) -> Vec<(RecordKey, Remark)> {
    let (mut first_uses, mut remarks) = (HashMap::new(), Vec::new());
    let covered = sources.documents.iter().filter(|document| sources.covers(document));
    let covered_layers: HashSet<_> = covered.map(|document| document.layer).collect();
    for (place, document) in
        sources.documents.iter().enumerate().filter(|(_, document)| document.layer != Layer::BuiltIn)
    {
        let (dialect, is_covered) = (document.target.dialect(), covered_layers.contains(&document.layer));
        // Only a fault that cannot be replaced clashes with one of another layer.
        if !is_covered && dialect.faults_inherit {
            continue;
        }
        for (entry, record) in document.entries.iter().map(|entry| &entry.record).enumerate() {
            let (Some(kind), Some(id)) = (record.kind.filter(|kind| kind.is_modelled()), record.id.as_deref()) else {
                continue;
            };
            let key = RecordKey { document: place, entry };
            let is_fixed_fault = kind == Kind::Fault && !dialect.faults_inherit;
            // What a mod has for use with another is loaded as a mod of its own.
            let layer = (!is_fixed_fault)
                .then_some((document.layer, document.name.contains("mod_interactions/").then_some(place)));
            let first = *first_uses.entry((layer, kind, id, record.is_template)).or_insert(key);
            if first == key || record.parent_id() == Some(id) && !is_fixed_fault {
                continue;
            }
            let severity = match kind {
                _ if is_fixed_fault => Severity::Error,
                Kind::Item if !record.is_template => dialect.same_item_twice,
                _ => Severity::Warning,
            };
            for (own, other) in [(first, key), (key, first)] {
                let message =
                    format!("The {} `{id}` is also defined in {}", kind.noun(), sources.documents[other.document].name);
                remarks.push((
                    own,
                    Remark::new(severity, LINT.code, record.id_pointer(), message)
                        .help("Delete one, or give it another id."),
                ));
            }
        }
    }
    remarks
}
