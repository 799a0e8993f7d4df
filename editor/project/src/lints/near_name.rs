use proofhouse_rules::Scenario;
use serde_json::Value;

use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::{Kind, Role, Shape, Target, define, suggest};

pub(super) const LINT: Lint = Lint {
    code: "near-name",
    why: "Some fields accept any text, such as an actor's `team` and a fault's `flags`. A misspelling there is not an \
          error, but it changes the result: two spellings of a team fight each other, and a misspelt flag does \
          nothing. Correct the spelling, or choose a clearly different name if the difference is intended.",
    bad: r#"{ "type": "range_scenario", "id": "pair", "name": "Pair", "actors": [
  { "name": "Left", "team": "blue", "at": [ 0, 0 ] },
  { "name": "Right", "team": "Blue", "at": [ 1, 0 ] } ] }"#,
    good: r#"{ "type": "range_scenario", "id": "pair", "name": "Pair", "actors": [
  { "name": "Left", "team": "blue", "at": [ 0, 0 ] },
  { "name": "Right", "team": "blue", "at": [ 1, 0 ] } ] }"#,
    examples_for: Target::Native,
    checks: &[Check::Record(check_teams), Check::Behaviour(check_known_words)],
};

/// Shorter names, such as `red` and `rex`, differ by one letter on purpose as often as not.
const LEAST_LETTERS_FOR_SLIP: usize = 4;

fn check_teams(subject: &mut Subject<'_>) {
    if subject.record.kind != Kind::Scenario || subject.record.record.value().get("actors").is_none() {
        return;
    }
    let scenario: Scenario = define::deserialize(subject.record);
    let teams: Vec<_> = scenario.actors.iter().take(Scenario::MOST_ACTORS).map(|actor| actor.team.as_str()).collect();
    // The spelling that more actors have, or else the first one, is taken for the right one.
    let rank = |team: &str| {
        let count = teams.iter().filter(|other_team| **other_team == team).count();
        (count, std::cmp::Reverse(teams.iter().position(|other_team| *other_team == team)))
    };
    for (index, team) in teams.iter().enumerate() {
        if let Some(meant) = teams.iter().find(|other_team| is_slip(team, other_team) && rank(other_team) > rank(team))
        {
            let message = format!("The team `{team}` is not the team `{meant}`, so the two fight each other");
            subject.say(RawFinding::warning(LINT.code, format!("/actors/{index}/team"), message).suggest(Some(meant)));
        }
    }
}

fn is_slip(left: &str, right: &str) -> bool {
    let letters = |team: &str| team.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "");
    // Teams are often numbered or lettered, as `squad 1` and `squad B` are.
    let is_numbered = |team: &str| {
        let last_word = team.rsplit([' ', '_', '-']).next().unwrap_or_default();
        last_word.chars().count() == 1
            || team.ends_with(|character: char| character.is_numeric() || character.is_uppercase())
    };
    let may_slip = |team: &str| team.chars().count() >= LEAST_LETTERS_FOR_SLIP && !is_numbered(team);
    let left_letters = letters(left);
    let right_letters = letters(right);
    left != right
        && (left_letters == right_letters && !left_letters.is_empty()
            || may_slip(left) && may_slip(right) && strsim::osa_distance(&left_letters, &right_letters) == 1)
}

/// For the fields that take any text, of which the rules know a few.
fn check_known_words(subject: &mut Subject<'_>) {
    // Items are most of a game, and of them only rounds have such a field.
    if subject.record.kind == Kind::Item && !subject.record.has_role(Role::Ammo) {
        return;
    }
    subject.walk(|field, value, place, _| {
        let Value::String(word) = value else { return };
        let Some(Shape::Text { examples }) = field.shape_for(value) else { return };
        let is_unknown = word.chars().count() >= LEAST_LETTERS_FOR_SLIP && !examples.contains(word);
        if is_unknown && let Some(meant) = suggest::closest(word, examples.iter().map(String::as_str)) {
            let message = format!("The rules do not know `{word}`, so it has no effect in the test range");
            subject.say(RawFinding::warning(LINT.code, place, message).suggest(Some(meant)));
        }
    });
}
