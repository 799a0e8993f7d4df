//! What has come of the last command, in a few sentences.

use proofhouse_balance::{HandPlay, narrate};
use proofhouse_rules::Scenario;
use proofhouse_rules::events::{Event, Happening};

use crate::shared::mark::Mark;

/// The player's attacks, what has gone wrong for him, and the hits that he has taken.
pub fn last_results(play: &HandPlay, scenario: &Scenario) -> Option<String> {
    let since_moves = play.last_command_moves()?;
    let events = &play.recording().events;
    let recent = &events[events.partition_point(|event| event.at_moves <= since_moves)..];
    let of_player = || recent.iter().filter(|event| event.actor == play.player());
    let sentence = |event| format!("{}.", narrate(event, scenario));

    let attacks: Vec<_> = of_player().filter(|event| Mark::of_event(event).is_some()).collect();
    let mut sentences = match attacks[..] {
        [] => Vec::new(),
        [only] => vec![sentence(only)],
        _ => {
            let hits = attacks.iter().filter(|event| event.what.impacts().next().is_some()).count();
            let dealt: u32 = attacks.iter().flat_map(|event| event.what.impacts()).map(|impact| impact.dealt).sum();
            vec![format!("{hits} of {} hit, for {dealt} in all.", attacks.len())]
        }
    };
    sentences.extend(of_player().filter(|event| is_mishap(event)).map(sentence));
    for impact in recent.iter().flat_map(|event| event.what.impacts()) {
        if impact.victim == play.player() && impact.dealt > 0 {
            sentences.push(format!("Your {} took {}.", impact.part.name(), impact.dealt));
        }
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn is_mishap(event: &Event) -> bool {
    matches!(
        event.what,
        Happening::Denied { .. }
            | Happening::Misfired { .. }
            | Happening::ArmBroken { .. }
            | Happening::WoreOut { destroyed: true, .. }
    )
}
