use super::loaded_item::LoadedItem;
use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::resolve::Relation;
use crate::{Kind, Severity, Target, each};

pub(super) const LINT: Lint = Lint {
    code: "wrong-casing",
    why: "Ammo leaves a `casing` behind when it is fired, and its recipe normally uses the same casing. If the recipe \
          uses a different one, players can turn one kind of casing into the other. This usually happens when a \
          recipe is copied from another ammo type. Change the casing under `components` to the one that the ammo \
          leaves.",
    bad: r#"{ "type": "recipe", "result": "9mm", "id_suffix": "mine", "activity_level": "LIGHT_EXERCISE",
  "time": "5 m", "category": "CC_AMMO", "subcategory": "CSC_AMMO_OTHER",
  "components": [ [ [ "223_casing", 1 ] ] ] }"#,
    good: r#"{ "type": "recipe", "result": "9mm", "id_suffix": "mine", "activity_level": "LIGHT_EXERCISE",
  "time": "5 m", "category": "CC_AMMO", "subcategory": "CSC_AMMO_OTHER",
  "components": [ [ [ "9mm_casing", 1 ] ] ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::AfterLoading(Kind::Recipe, check)],
};

fn check(subject: &mut Subject<'_>) {
    let round = subject.value["result"]
        .as_str()
        .and_then(|id| LoadedItem::find(subject, id))
        .filter(|result| result.is("AMMO"));
    let Some(casing) = round.and_then(|round| round.field("AMMO", "casing")?.as_str()) else { return };
    let choices = each(&subject.value["components"]).iter().enumerate();
    let components = choices.flat_map(|(choice, options)| {
        each(options)
            .iter()
            .enumerate()
            .filter_map(move |(option, component)| Some((choice, option, component[0].as_str()?)))
    });
    let casings: Vec<_> =
        components.filter(|(.., id)| !subject.related(Relation::RoundsWithCasing, id).is_empty()).collect();
    if let Some((choice, option, taken)) = casings.first()
        && casings.iter().all(|(.., id)| *id != casing)
    {
        let message = format!("This recipe uses the casing `{taken}`, but the ammo that it makes leaves `{casing}`");
        let finding = RawFinding::new(Severity::Note, LINT.code, format!("/components/{choice}/{option}/0"), message);
        subject.say(finding.suggest(Some(casing)));
    }
}
