//! A wielder as the command line gives one.

use proofhouse_rules::Character;

/// Reads a text such as `str=10,skill=4,enc.torso=10`.
pub fn parse_wielder(text: &str) -> Result<Character, String> {
    let mut wielder = Character::default();
    for pair in text.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
        let (key, number) = pair.split_once('=').ok_or_else(|| format!("`{pair}` needs a value, as in str=10"))?;
        let (slot, most) = match key.trim() {
            "str" => (&mut wielder.strength, 100.0),
            "dex" => (&mut wielder.dexterity, 100.0),
            "per" => (&mut wielder.perception, 100.0),
            "skill" => (&mut wielder.skill, 20.0),
            "enc.torso" => (&mut wielder.encumbrance.torso, 1000.0),
            "enc.arms" => (&mut wielder.encumbrance.arms, 1000.0),
            "enc.hands" => (&mut wielder.encumbrance.hands, 1000.0),
            "enc.legs" => (&mut wielder.encumbrance.legs, 1000.0),
            "enc.eyes" => (&mut wielder.encumbrance.eyes, 1000.0),
            unknown_key => {
                return Err(format!(
                    "`{unknown_key}` is not one of str, dex, per, skill, enc.torso, enc.arms, enc.hands, enc.legs, enc.eyes"
                ));
            }
        };
        let number = number.trim().parse().ok().filter(|number| (0.0..=most).contains(number));
        *slot = number.ok_or_else(|| format!("`{key}` must be a number from 0 to {most}"))?;
    }
    Ok(wielder)
}
