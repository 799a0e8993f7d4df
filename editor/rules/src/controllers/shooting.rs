//! How someone who is left to himself handles a gun: when he reloads, mends, waits and uses the secondary.

use crate::{
    ActorView, AimLevel, Command, DeliveryKind, Denial, Device, DeviceKind, DeviceView, Firing, GunView, Gunfire,
    MOVES_PER_SECOND, Object, Point, ReloadKind, SecondaryKind, Volley,
};

/// How long he waits before he looks again, when there is nothing useful to do.
pub(super) const PAUSE_MOVES: u32 = MOVES_PER_SECOND / 2;
/// Someone who loads round by round breaks off and fires if an enemy is this near.
const PRESSING_M: f64 = 5.0;
/// Under an optic link, he aims precisely from this distance on.
const FAR_M: f64 = 12.0;

/// The pull that an order asks for.
#[inline(always)]
pub(super) fn gunfire(actor: ActorView<'_>, target: ActorView<'_>, firing: &Firing) -> Gunfire {
    let has_optic_link = || actor.gun().is_ok_and(|gun| gun.secondary().kind == SecondaryKind::OpticLink);
    let wants_optic_link = firing.always_secondary || (firing.uses_secondary && actor.distance_m(target) >= FAR_M);
    let uses_optic_link = wants_optic_link && has_optic_link();
    let mut gunfire = Gunfire::at(target.id());
    gunfire.aim = if uses_optic_link { AimLevel::Precise } else { firing.aim };
    gunfire.most_aim_moves = firing.most_aim_moves;
    gunfire.is_burst = firing.volley == Volley::Burst;
    gunfire.burst_rounds = firing.burst_rounds;
    gunfire
}

/// The same at a device.
pub(super) fn gunfire_at_device(actor: ActorView<'_>, device: &Object, firing: &Firing) -> Result<Gunfire, Denial> {
    let mut gunfire = gunfire(actor, actor.world().actor(device.owner_id())?, firing);
    gunfire.device = device.device;
    Ok(gunfire)
}

/// The next thing to do towards a pull at a place: the pull itself, or what the gun needs first.
#[inline(always)]
pub(super) fn next_command(
    actor: ActorView<'_>,
    gun: GunView<'_>,
    place: Point,
    mut gunfire: Gunfire,
) -> Result<Command, Denial> {
    if let Some(denial) = &gun.figures().denial {
        return Err(denial.clone());
    }
    let distance_m = actor.at().distance_m(place);
    let range_m = reach_m(gun);
    if distance_m > range_m + 1e-9 {
        return Err(Denial::out_of_range(distance_m, range_m));
    }
    gunfire.is_burst &= gun.form().trigger.burst() > 1;
    if gun.is_empty() {
        let is_coming_back =
            gun.form().delivery.kind == DeliveryKind::Returning && actor.shots_in_the_air_moves().is_some();
        // Firing waits for a weapon that is on its way back.
        return Ok(if is_coming_back { Command::Fire(gunfire) } else { Command::Reload });
    }
    if prefers_to_reload(actor, gun, distance_m) {
        return Ok(Command::Reload);
    }
    if gun.device().is_some_and(|device| is_covered(gun, device, place)) {
        return Ok(Command::Wait { moves: PAUSE_MOVES });
    }
    if gun.fault().is_some() {
        gun.check_mendable()?;
        return Ok(Command::Mend);
    }
    Ok(match gun.cooling_moves() {
        0 => Command::Fire(gunfire),
        moves => Command::Wait { moves },
    })
}

/// How near a target must be. A device can be put down anywhere, but is of use only within its own reach of him.
#[inline]
pub(super) fn reach_m(gun: GunView<'_>) -> f64 {
    gun.range_m() + gun.device().map_or(0.0, |device| device.reach_m)
}

/// Whether to use the secondary before the next pull. A remote charge needs it. All else uses it only if allowed.
#[inline(always)]
pub(super) fn wants_secondary(actor: ActorView<'_>, gun: GunView<'_>, target: ActorView<'_>, firing: &Firing) -> bool {
    let is_needed = gun.device().is_some_and(|device| device.kind == DeviceKind::RemoteCharge);
    if !firing.uses_secondary && !firing.always_secondary && !is_needed {
        return false;
    }
    match gun.secondary().kind {
        SecondaryKind::ModeChange | SecondaryKind::ShapeField if firing.always_secondary => {
            gun.form_index() == 0 && gun.gear().forms().len() > 1
        }
        SecondaryKind::ModeChange | SecondaryKind::ShapeField => wants_to_change_form(gun, actor.distance_m(target)),
        SecondaryKind::Target => gun.locked_on() != Some(target.id()),
        SecondaryKind::Detonate => {
            gun.air_burst_moves().is_some() || gun.devices_out().any(|device| would_catch_enemy(actor, device))
        }
        // The others are ways of aiming and firing.
        _ => false,
    }
}

/// Whether to let a charge go early: if told to, or if the target is as near as the gun's author had in mind.
#[inline]
pub(super) fn wants_to_release(actor: ActorView<'_>, gun: GunView<'_>, target: ActorView<'_>, firing: &Firing) -> bool {
    let is_near = || gun.secondary().within_m.is_some_and(|within_m| actor.distance_m(target) <= within_m);
    (firing.always_secondary || (firing.uses_secondary && is_near()))
        && gun.secondary().kind == SecondaryKind::ReleaseCharge
}

fn wants_to_change_form(gun: GunView<'_>, distance_m: f64) -> bool {
    let (Some(first_range_m), Some(second_range_m)) = (gun.range_in_form_m(0), gun.range_in_form_m(1)) else {
        return false;
    };
    let wants_second = match gun.secondary().within_m {
        Some(within_m) => distance_m <= within_m,
        None => distance_m > first_range_m && distance_m <= second_range_m,
    };
    wants_second != (gun.form_index() == 1)
}

fn would_catch_enemy(actor: ActorView<'_>, device: DeviceView) -> bool {
    let world = actor.world();
    let mut enemies = world
        .standing_actors_near(device.at, device.at, device.blast_radius_m)
        .filter(|other| actor.is_enemy_of(*other));
    enemies.any(|enemy| {
        device.at.distance_m(enemy.at()) <= device.blast_radius_m && world.terrain().is_clear(device.at, enemy.at())
    })
}

/// Whether to reload now, though the gun could still fire.
#[inline]
fn prefers_to_reload(actor: ActorView<'_>, gun: GunView<'_>, distance_m: f64) -> bool {
    let has_room = || gun.rounds() < gun.gear().capacity() && gun.spare_rounds() != Some(0);
    match gun.reload().kind {
        ReloadKind::RoundByRound => has_room() && actor.has_just_reloaded() && distance_m > PRESSING_M,
        // The next pull would use the last of the room for heat.
        ReloadKind::Vent => {
            has_room() && gun.rounds() <= gun.form().trigger.burst().saturating_mul(gun.rounds_per_shot())
        }
        _ => false,
    }
}

/// Whether the gun has all the devices out that it can, and one of them is where it matters.
fn is_covered(gun: GunView<'_>, device: &Device, place: Point) -> bool {
    let is_near = |placed: DeviceView| placed.at.distance_m(place) <= device.reach_m;
    gun.devices_out().count() >= device.most as usize
        && (device.kind == DeviceKind::Drone || gun.devices_out().any(is_near))
}
