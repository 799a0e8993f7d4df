//! What an actor could do now, each with its time and its chance to hit.

use proofhouse_rules::{
    ActorId, ActorView, AimLevel, Change, Command, Denial, Forecast, Grip, GripChoice, GunView, Gunfire,
    MOVES_PER_SECOND, ObjectKind, Posture, SecondaryKind, ShieldMode, Whereabouts, World,
};

#[derive(Clone, Debug)]
pub struct Choice {
    pub is_attack: bool,
    pub label: String,
    pub command: Command,
    pub forecast: Result<Forecast, Denial>,
}

/// Everything that makes sense with what the actor has, whether or not the rules allow it now. The first attack is the
/// usual one. Walking is left out, since it can be to anywhere.
pub fn choices(world: &World, id: ActorId, target: Option<ActorId>) -> Vec<Choice> {
    let Ok(actor) = world.actor(id) else { return Vec::new() };
    let attacks = target.map(|target| attacks(actor, target)).unwrap_or_default();
    let mut others = actor.gun().map(|gun| gun_actions(gun, target)).unwrap_or_default();
    others.extend(shots_at_devices(actor));
    others.extend(hand_changes(actor));
    others.extend(body_actions(actor));
    let mut choices = Vec::new();
    for (is_attack, commands) in [(true, attacks), (false, others)] {
        for (label, command) in commands {
            choices.push(Choice { is_attack, label, forecast: world.forecast(id, &command), command });
        }
    }
    choices
}

/// The same attack against somebody else.
pub fn with_target(attack: &Command, new_target: ActorId) -> Command {
    let mut attack = attack.clone();
    match &mut attack {
        Command::Fire(gunfire) => gunfire.target = new_target,
        Command::Strike { target, .. } | Command::Throw { target } => *target = new_target,
        _ => {}
    }
    attack
}

type Labelled = Vec<(String, Command)>;

fn attacks(actor: ActorView<'_>, target: ActorId) -> Labelled {
    let mut attacks = actor.gun().map(|gun| shots(gun, target)).unwrap_or_default();
    attacks.push(("Strike".into(), Command::Strike { target, technique: None }));
    for technique in actor.loadout().attack_techniques() {
        attacks.push((technique.name.clone(), Command::Strike { target, technique: Some(technique.id.clone()) }));
    }
    if !actor.has_gun() {
        attacks.push(("Throw".into(), Command::Throw { target }));
    }
    attacks
}

fn shots(gun: GunView<'_>, target: ActorId) -> Labelled {
    let shot = |aim, is_burst| {
        let mut gunfire = Gunfire::at(target);
        gunfire.aim = aim;
        gunfire.is_burst = is_burst;
        Command::Fire(gunfire)
    };
    let levels = [
        ("Careful shot", AimLevel::Careful),
        ("Precise shot", AimLevel::Precise),
        ("Regular shot", AimLevel::Regular),
        ("Unaimed shot", AimLevel::None),
    ];
    let reachable = levels.into_iter().filter(|(_, aim)| gun.figures().best_aim(*aim) == *aim);
    let mut shots: Labelled = reachable.map(|(label, aim)| (label.into(), shot(aim, false))).collect();
    if gun.form().trigger.burst() > 1 && !gun.form().keeps_rhythm {
        shots.push(("Careful burst".into(), shot(AimLevel::Careful, true)));
        shots.push(("Unaimed burst".into(), shot(AimLevel::None, true)));
    }
    shots
}

/// At each enemy's nearest device, which is the one that the same order in a scenario picks.
fn shots_at_devices(actor: ActorView<'_>) -> Labelled {
    let mut objects = if actor.has_gun() { actor.world().objects() } else { Vec::new() };
    objects.sort_by(|left, right| actor.at().distance_m(left.at).total_cmp(&actor.at().distance_m(right.at)));
    let shot_at = |enemy: ActorView<'_>| {
        let nearest = objects.iter().find(|object| object.device.is_some() && object.owner == enemy.id().index())?;
        let ObjectKind::Device(kind) = nearest.kind else { return None };
        let mut gunfire = Gunfire::at(enemy.id());
        gunfire.aim = AimLevel::Careful;
        gunfire.device = nearest.device;
        Some((format!("Shoot {}'s {}", enemy.name(), kind.name()), Command::Fire(gunfire)))
    };
    actor.world().actors().filter(|other| other.is_enemy_of(actor)).filter_map(shot_at).collect()
}

fn gun_actions(gun: GunView<'_>, target: Option<ActorId>) -> Labelled {
    let mut actions = vec![(gun.reload().name.clone(), Command::Reload), ("Mend".into(), Command::Mend)];
    let secondary = gun.secondary();
    let needs_target =
        matches!(secondary.kind, SecondaryKind::OpticLink | SecondaryKind::Target | SecondaryKind::ReleaseCharge);
    actions.push((secondary.name.clone(), Command::Secondary { target: target.filter(|_| needs_target) }));
    actions
}

fn hand_changes(actor: ActorView<'_>) -> Labelled {
    let loadout = actor.loadout();
    let mut changes = Vec::new();
    for (hand, slot) in loadout.slots().into_iter().enumerate() {
        let Some(item) = slot.possession.map(|index| loadout.possessions()[index].gear.item()) else { continue };
        match slot.grip {
            _ if !slot.active => changes.push((format!("Attack with the {}", item.name), Change::SelectSlot { hand })),
            Some(Grip::TwoHands) => changes.push(("One hand".into(), Change::Grip { grip: GripChoice::OneHand })),
            Some(_) if item.shield.is_none() => {
                changes.push(("Two hands".into(), Change::Grip { grip: GripChoice::TwoHands }));
            }
            _ => {}
        }
    }
    if loadout.second_set().next().is_some() {
        changes.push(("Swap sets".into(), Change::Swap));
    }
    for possession in loadout.possessions() {
        let Some(present_mode) = possession.shield_mode() else { continue };
        let shield = possession.gear.item();
        for &mode in ShieldMode::ALL.iter().filter(|mode| **mode != present_mode && mode.check(shield).is_ok()) {
            changes.push((shield_label(mode, &shield.name), Change::ShieldMode { item: shield.id.clone(), mode }));
        }
    }
    changes.into_iter().map(|(label, change)| (label, Command::Change(change))).collect()
}

fn shield_label(mode: ShieldMode, shield_name: &str) -> String {
    match mode {
        ShieldMode::Gripped | ShieldMode::Strapped => format!("Raise the {shield_name}"),
        ShieldMode::HandsFree => format!("Hang the {shield_name} in front"),
        ShieldMode::OnBack => format!("Sling the {shield_name}"),
        _ => format!("Lower the {shield_name}"),
    }
}

fn body_actions(actor: ActorView<'_>) -> Labelled {
    let mut actions = vec![("Wait".into(), Command::Wait { moves: MOVES_PER_SECOND / 2 })];
    let postures = [("Stand", Posture::Standing), ("Crouch", Posture::Crouched), ("Lie down", Posture::Prone)];
    for (label, posture) in postures.into_iter().filter(|(_, posture)| *posture != actor.posture()) {
        actions.push((label.into(), Command::Posture(posture)));
    }
    for body in actor.world().actors().filter(|other| other.is_down()) {
        let worn = body.loadout().possessions().iter().filter(|item| item.whereabouts == Whereabouts::Worn);
        for armor in worn.map(|item| item.gear.item()) {
            let looting = Command::Loot { body: body.id(), item: armor.id.clone() };
            if !matches!(actor.world().forecast(actor.id(), &looting), Err(Denial::OutOfRange { .. })) {
                actions.push((format!("Take {}'s {}", body.name(), armor.name), looting));
            }
        }
    }
    actions
}
