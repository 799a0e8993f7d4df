//! When a fight is decided, and for whom (rule F12).

use serde::{Deserialize, Serialize};

use super::World;
use crate::acts::Act;
use crate::{Pause, TeamId};

#[derive(Clone, Copy, Default)]
pub(super) struct Standings {
    /// Whether at most one team is left of several.
    is_one_sided: bool,
    pub(super) decision: Option<Decision>,
    pub(super) is_reported: bool,
}

/// It stands whatever happens to the survivors afterwards, until somebody is spawned.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Decision {
    /// None for a draw.
    pub(super) winner: Option<TeamId>,
    pub(super) at_moves: u32,
}

impl World {
    /// Whether at most one team is left standing of several, so that nobody has an enemy. Shots that are still in
    /// flight may yet make a draw of it.
    #[inline]
    pub fn is_one_sided(&self) -> bool {
        self.standings.is_one_sided
    }

    /// The team that was left alone, once nothing was in flight.
    pub fn winner(&self) -> Option<TeamId> {
        self.standings.decision?.winner
    }

    /// Whether nobody was left, once nothing was in flight.
    pub fn is_draw(&self) -> bool {
        self.standings.decision.is_some_and(|decision| decision.winner.is_none())
    }

    /// [`Pause::Won`] or [`Pause::Draw`], if the fight is decided.
    #[inline]
    pub(crate) fn result(&self) -> Option<Pause> {
        Some(self.standings.decision?.winner.map_or(Pause::Draw, Pause::Won))
    }

    /// The same, the first time that it is asked for. It must not be called during an act, when a shot that is in
    /// flight may be off the timeline.
    #[inline]
    pub(super) fn take_result(&mut self) -> Option<Pause> {
        if !self.standings.is_one_sided || self.standings.is_reported {
            return None;
        }
        self.decide();
        self.standings.is_reported = self.standings.decision.is_some();
        self.result()
    }

    pub(super) fn count_teams(&mut self) {
        let mut teams = self.standing.iter().map(|id| self.fighters[*id].team);
        let first = teams.next();
        self.standings.is_one_sided = self.roster.teams.len() > 1 && teams.all(|team| Some(team) == first);
    }

    /// Someone who joins the winners changes nothing. Anyone else opens the fight again.
    pub(super) fn count_newcomer(&mut self, team: TeamId) {
        if self.winner() != Some(team) {
            self.standings = Standings::default();
        }
        self.count_teams();
        self.decide();
    }

    pub(super) fn decide(&mut self) {
        if self.standings.is_one_sided && self.standings.decision.is_none() && !self.agents.can_still_decide(self.now) {
            let winner = self.standing.first().map(|survivor| self.fighters[*survivor].team);
            self.standings.decision = Some(Decision { winner, at_moves: self.now });
        }
    }

    /// Has everyone break off the attack or the watch that he is in the middle of.
    pub(crate) fn stand_down(&mut self) {
        for actor in &self.standing {
            let fighter = &mut self.fighters[*actor];
            if fighter.schedule.act.needs_enemy() {
                fighter.schedule.act = Act::Free;
                fighter.schedule.ready_at = self.now.max(fighter.schedule.stunned_until);
                fighter.order.command = None;
                fighter.swing = None;
            }
            fighter.gunnery.burst = None;
            fighter.tether = None;
        }
    }
}
