//! How long it takes to make a gun ready again.

use crate::definitions::facts::Flag;
use crate::formulas::Insertion;
use crate::gear::Feed;
use crate::{Figure, Item, ReloadKind, Shooting};

impl Shooting {
    /// The time to put so many rounds in: a change of magazine, or loose rounds.
    pub fn load_moves(&self, rounds: u32) -> Figure {
        let firearm = self.firearm();
        let bare_moves = || self.formulas.bare_reload_moves(&self.loader, &self.reload_moves);
        let moves = match (firearm.reload.kind, &firearm.feed, self.gear.round()) {
            (_, Feed::Endless | Feed::Missing, _) => 0.0.into(),
            // Growth owes nothing to skill or grip.
            (ReloadKind::Regrow, ..) => {
                let growing_moves = self.gear.item().gun.as_ref().map_or(0.0, |gun| gun.reload_moves);
                Figure::given("growing time", growing_moves).scaled("rounds", f64::from(rounds))
            }
            (ReloadKind::Vent, ..) => {
                bare_moves() * Figure::given("heat", rounds) / Figure::given("most heat", firearm.capacity)
            }
            (ReloadKind::Magazine, Feed::Magazine(magazine), Some(_)) => {
                let magazine = Insertion { flags: firearm.magazine_flags, volume_ml: magazine.volume_ml, count: 1 };
                self.formulas.magazine_change_moves(&self.loader, &self.reload_moves, &magazine)
            }
            (ReloadKind::Magazine | ReloadKind::RoundByRound, _, Some(round)) if self.loads_one_by_one() => {
                self.loose_round_moves(round, 1).scaled("rounds", f64::from(rounds))
            }
            (ReloadKind::Magazine, _, Some(round)) => self.loose_round_moves(round, rounds),
            _ if self.loads_one_by_one() => bare_moves().scaled("rounds", f64::from(rounds)),
            _ => bare_moves(),
        };
        moves.round().named("loading time", "moves")
    }

    fn loads_one_by_one(&self) -> bool {
        self.firearm().reload.kind == ReloadKind::RoundByRound || self.gear.has(Flag::ReloadsOneRound)
    }

    fn loose_round_moves(&self, round: &Item, count: u32) -> Figure {
        let volume_ml = round.unit_volume_ml() * f64::from(count);
        let rounds = Insertion { flags: self.firearm().round_flags, volume_ml, count };
        self.formulas.inserting_moves(&self.loader, &self.reload_moves, &rounds)
    }
}
