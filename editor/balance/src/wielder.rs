//! A wielder as the command line gives one.

use std::str::FromStr;

use proofhouse_project::{Kind, LookupError, Project, closest};
use proofhouse_rules::Character;

const KEYS: [&str; 12] = [
    "str",
    "dex",
    "per",
    "skill",
    "enc.torso",
    "enc.arms",
    "enc.hands",
    "enc.legs",
    "enc.feet",
    "enc.eyes",
    "enc.head",
    "enc.mouth",
];

/// A text such as `str=10,skill=4,enc.torso=10`, which may start with the id of a character to change.
#[derive(Clone, Debug, Default)]
pub struct WielderChoice {
    character_id: Option<String>,
    settings: Vec<(String, f64)>,
}

impl FromStr for WielderChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut choice = Self::default();
        for (place, term) in text.split(',').map(str::trim).filter(|term| !term.is_empty()).enumerate() {
            match term.split_once('=') {
                Some((key, number)) => choice.settings.push(parse_setting(key.trim(), number.trim())?),
                None if place == 0 && !is_key(term) => choice.character_id = Some(term.into()),
                None => return Err(format!("`{term}` needs a value, as in str=10")),
            }
        }
        Ok(choice)
    }
}

fn is_key(key: &str) -> bool {
    KEYS.contains(&key) || key.starts_with("skill.")
}

fn parse_setting(key: &str, number: &str) -> Result<(String, f64), String> {
    if !is_key(key) {
        let meant = closest(key, KEYS).map(|meant| format!(". Did you mean `{meant}`?")).unwrap_or_default();
        return Err(format!("`{key}` is not one of {} or skill.ID{meant}", KEYS.join(", ")));
    }
    let most = match key.split('.').next() {
        Some("skill") => 20.0,
        Some("enc") => 1000.0,
        _ => 100.0,
    };
    let number = number.parse().ok().filter(|number| (0.0..=most).contains(number));
    Ok((key.into(), number.ok_or_else(|| format!("`{key}` must be a number from 0 to {most}"))?))
}

impl WielderChoice {
    pub fn character(&self, project: &Project) -> Result<Character, LookupError> {
        let mut wielder = match &self.character_id {
            Some(id) => project.require(Kind::Character, id)?.1.definition(),
            None => Character::default(),
        };
        for (key, number) in &self.settings {
            let encumbrance = &mut wielder.encumbrance;
            let slot = match key.as_str() {
                "str" => &mut wielder.strength,
                "dex" => &mut wielder.dexterity,
                "per" => &mut wielder.perception,
                "skill" => &mut wielder.skill,
                "enc.torso" => &mut encumbrance.torso,
                "enc.arms" => &mut encumbrance.arms,
                "enc.hands" => &mut encumbrance.hands,
                "enc.legs" => &mut encumbrance.legs,
                "enc.feet" => &mut encumbrance.feet,
                "enc.eyes" => &mut encumbrance.eyes,
                "enc.head" => &mut encumbrance.head,
                "enc.mouth" => &mut encumbrance.mouth,
                skill_key => {
                    let skill_id = skill_key.trim_start_matches("skill.");
                    // A mod that is opened without its game has no list of skills to check against.
                    if project.in_force(Kind::Skill).next().is_some() {
                        project.require(Kind::Skill, skill_id)?;
                    }
                    wielder.skills.entry(skill_id.into()).or_default()
                }
            };
            *slot = *number;
        }
        Ok(wielder)
    }
}
