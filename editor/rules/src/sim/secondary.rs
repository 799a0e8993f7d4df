//! A weapon's second action, and when someone left to himself uses it (rules W2 and W3).

use std::sync::Arc;

use super::agents::Agent;
use super::orders::Next;
use super::timeline::{Act, Fight};
use crate::{AimLevel, DeliveryKind, DeviceKind, Firing, Happening, PayloadKind, Refusal, SecondaryKind, Shooting};

/// Under an optic link, someone left to himself aims precisely from this distance on.
const FAR_M: f64 = 12.0;

impl Shooting {
    /// The radius of the widest blast or area that a form carries.
    fn burst_radius_m(&self, form: usize) -> f64 {
        let wide =
            self.form(form).payloads.iter().filter(|own| matches!(own.kind, PayloadKind::Blast | PayloadKind::Area));
        wide.map(|own| own.radius_m).fold(0.0, f64::max)
    }
}

impl Fight<'_> {
    /// The next act of an order to use the secondary.
    pub(super) fn order_secondary(&mut self, who: usize, firing: &Firing, named: Option<usize>) -> Next {
        let shooting = Arc::clone(self.gun(who)?.0);
        let (secondary, name) = (&shooting.firearm().secondary, || shooting.gear.name());
        let (target, moves) = match secondary.kind {
            SecondaryKind::ReleaseCharge => {
                self.fighters[who].progress.releases = true;
                return self.fire(who, firing, named);
            }
            SecondaryKind::OpticLink => {
                self.turn_to(who, self.visible_target(who, named)?);
                self.fighters[who].progress.pulls = 1;
                return self.plan_aim(who, AimLevel::Precise, None);
            }
            SecondaryKind::ModeChange | SecondaryKind::ShapeField if shooting.firearm().forms.len() < 2 => {
                return Err(Refusal::NoOtherForm(name()));
            }
            SecondaryKind::ModeChange | SecondaryKind::ShapeField => (who, secondary.moves),
            SecondaryKind::Target => (self.visible_target(who, named)?, secondary.moves),
            SecondaryKind::Detonate if !self.agents.iter().any(|(_, agent)| can_detonate(agent, who, &shooting)) => {
                return Err(Refusal::NothingToDetonate(name()));
            }
            SecondaryKind::Detonate => (who, self.moves_to_air_burst(who, &shooting).unwrap_or(secondary.moves)),
        };
        self.fighters[who].progress.pulls = 1;
        Ok(Some((Act::Secondary { target }, moves)))
    }

    /// What someone who engages a target does with the secondary before the next pull, if anything.
    /// A remote charge needs it; all else uses it only if the order allows.
    pub(super) fn choose_secondary(&mut self, who: usize, target: usize, is_allowed: bool) -> Option<(Act, u32)> {
        let (shooting, condition) = self.gun(who).ok()?;
        let (firearm, distance_m) = (shooting.firearm(), self.distance_m(who, target));
        let (secondary, form) = (&firearm.secondary, shooting.form(condition.form));
        let is_remote = form.delivery.kind == DeliveryKind::Deployed && firearm.device.kind == DeviceKind::RemoteCharge;
        let is_near = secondary.within_m.map(|within_m| distance_m <= within_m);
        let act = Some((Act::Secondary { target }, secondary.moves));
        match secondary.kind {
            _ if !is_allowed && !is_remote => None,
            SecondaryKind::OpticLink => None,
            SecondaryKind::ReleaseCharge => {
                self.fighters[who].progress.releases = is_near == Some(true);
                None
            }
            SecondaryKind::ModeChange | SecondaryKind::ShapeField if firearm.forms.len() > 1 => {
                let wants_other =
                    is_near.unwrap_or(distance_m > shooting.reach_m(0) && distance_m <= shooting.reach_m(1));
                act.filter(|_| wants_other != (condition.form == 1))
            }
            SecondaryKind::ModeChange | SecondaryKind::ShapeField => None,
            SecondaryKind::Target => act.filter(|_| self.fighters[who].lock != Some((shooting.item_id.0, target))),
            SecondaryKind::Detonate => {
                let is_ripe = |(_, agent): &(u32, Agent)| match agent {
                    Agent::Device(placed) if agent.is_of(who, shooting.item_id.0) => {
                        let within_m = shooting.burst_radius_m(placed.shot.form);
                        self.nearest(placed.at, within_m, |other| self.are_enemies(who, other)).is_some()
                    }
                    _ => false,
                };
                let in_the_air = self.moves_to_air_burst(who, shooting).map(|moves| (Act::Secondary { target }, moves));
                in_the_air.or(act.filter(|_| self.agents.iter().any(is_ripe)))
            }
        }
    }

    /// The aim that someone uses whose order allows the secondary.
    pub(super) fn linked_aim(&self, who: usize, target: usize, firing: &Firing) -> AimLevel {
        let has_link =
            || self.gun(who).is_ok_and(|(shooting, _)| shooting.firearm().secondary.kind == SecondaryKind::OpticLink);
        if firing.uses_secondary && has_link() && self.distance_m(who, target) >= FAR_M {
            AimLevel::Precise
        } else {
            firing.aim
        }
    }

    /// When a projectile in flight will first be level with an enemy whom its blast would reach.
    fn moves_to_air_burst(&self, who: usize, shooting: &Shooting) -> Option<u32> {
        let missiles = self.agents.iter().filter(|(_, agent)| can_detonate(agent, who, shooting));
        let missiles =
            missiles.filter_map(|(_, agent)| if let Agent::Missile(missile) = agent { Some(missile) } else { None });
        let times = missiles.flat_map(|missile| {
            let enemies = self
                .fighters
                .iter()
                .enumerate()
                .filter(|(other, fighter)| fighter.is_up() && self.are_enemies(who, *other));
            enemies.filter_map(|(_, fighter)| {
                let (along_m, miss_m) = missile.line.passing(fighter.at);
                let ahead_m = along_m - missile.along_at(self.now);
                let is_reached = ahead_m > 0.0
                    && ahead_m <= missile.way_left_m(self.now)
                    && miss_m < shooting.burst_radius_m(missile.shot.form);
                is_reached.then(|| (ahead_m / missile.m_per_move()).ceil() as u32)
            })
        });
        times.min()
    }

    pub(super) fn use_secondary(&mut self, who: usize, target: usize) {
        let Ok(shooting) = self.gun(who).map(|(shooting, _)| Arc::clone(shooting)) else { return };
        let (firearm, thing) = (shooting.firearm(), shooting.item_id.0);
        match firearm.secondary.kind {
            SecondaryKind::ModeChange | SecondaryKind::ShapeField => {
                let condition = &mut self.fighters[who].conditions[thing];
                condition.form = (condition.form + 1) % firearm.forms.len();
            }
            SecondaryKind::Target => {
                self.fighters[who].lock = Some((thing, target));
                self.afflict(target, (who, &shooting), &firearm.secondary.state, u32::MAX);
            }
            SecondaryKind::Detonate => {
                let live: Vec<_> =
                    self.agents.extract_if(.., |(_, agent)| can_detonate(agent, who, &shooting)).collect();
                for (_, agent) in live {
                    match agent {
                        Agent::Missile(missile) => self.burst_in_flight(&missile),
                        Agent::Device(placed) => self.go_off(&placed),
                        _ => {}
                    }
                }
            }
            SecondaryKind::OpticLink | SecondaryKind::ReleaseCharge => {}
        }
        let flights = self.take_flights();
        self.record(who, |_| Happening::UsedSecondary { name: firearm.secondary.name.clone(), flights });
    }
}

fn can_detonate(agent: &Agent, who: usize, shooting: &Shooting) -> bool {
    let is_live = match agent {
        Agent::Missile(missile) => missile.shot.form().delivery.kind == DeliveryKind::Projectile,
        other => matches!(other, Agent::Device(_)),
    };
    is_live && agent.is_of(who, shooting.item_id.0)
}
