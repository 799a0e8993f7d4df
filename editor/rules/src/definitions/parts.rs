//! The independent parts that a weapon is made of (rule W2). Each has a kind, and numbers of which
//! a kind reads only some.

use serde::{Deserialize, Serialize};

/// The parts that a gun's author gave. The rules work out those that are absent from its other fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parts {
    /// What a pull does.
    pub trigger: Option<Trigger>,
    /// How a shot travels.
    pub delivery: Option<Delivery>,
    /// What it does where it arrives. With none, a plain hit.
    pub payloads: Vec<Payload>,
    /// How it is made ready again.
    pub reload: Option<Reload>,
    /// What its second button does.
    pub secondary: Option<Secondary>,
    /// What a change of mode, a shaped field or a transformation switches to.
    pub other_form: Option<OtherForm>,
    /// What a [`DeliveryKind::Deployed`] shot leaves behind.
    pub device: Option<Device>,
}

/// Declares a part's kinds, with the word for each.
macro_rules! kinds {
    ($(#[$doc:meta])* $name:ident { $($(#[$attribute:meta])* $kind:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum $name { $($(#[$attribute])* $kind,)* }

        impl $name {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The kind in words.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $word,)* }
            }
        }
    };
}
pub(super) use kinds;

/// Declares a part, with each field's default beside it.
macro_rules! part {
    ($(#[$doc:meta])* $name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty $(= $default:expr)?,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct $name { $($(#[$attribute])* pub $field: $type,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: part!(@default $($default)?),)* }
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}
pub(super) use part;

kinds! {
    /// The kinds of [`Trigger`].
    TriggerKind {
        /// One round, with the next ready.
        #[default]
        Semi = "semi-automatic",
        /// A fixed number of rounds.
        Burst = "burst",
        /// Rounds while held, which is until the target is down.
        Automatic = "automatic",
        /// One round, then the action is worked by hand.
        Manual = "manual",
        /// One round, then a reload.
        SingleShot = "single-shot",
        /// Several barrels at the same instant.
        MultiBarrel = "multi-barrel",
        /// A wait that multiplies the damage, and that a wound starts over.
        Charge = "charge",
        /// A wait before automatic fire, which is spared while the barrels still turn.
        SpinUp = "spin-up",
        /// A stream with no kick.
        Continuous = "continuous",
    }
}

part! {
    /// What one pull does.
    Trigger {
        /// Which kind it is.
        kind: TriggerKind,
        /// The rounds of one pull, for the kinds that fire several.
        rounds: u32 = 3,
        /// The time between those rounds, if not the rule set's.
        gap_moves: Option<u32>,
        /// The time to charge, or to spin up.
        wind_up_moves: u32 = 100,
        /// What a full charge multiplies damage by.
        charge_multiplier: f64 = 3.0,
        /// How long the barrels go on turning after a round.
        coast_moves: u32 = 150,
    }
}

impl Trigger {
    /// A pull of more rounds than this would let one bad number stall a trial.
    const MOST_ROUNDS: u32 = 1000;

    /// The rounds of its longest pull.
    pub fn burst(&self) -> u32 {
        match self.kind {
            TriggerKind::Semi | TriggerKind::Manual | TriggerKind::SingleShot | TriggerKind::Charge => 1,
            _ => self.rounds.clamp(1, Self::MOST_ROUNDS),
        }
    }
}

kinds! {
    /// The kinds of [`Delivery`].
    DeliveryKind {
        /// One line, at once.
        #[default]
        Ray = "ray",
        /// Several lines around the shot's, which share the damage.
        Pellets = "pellets",
        /// Takes time to arrive, so one who moves is no longer there.
        Projectile = "projectile",
        /// Flies out and back through whoever is in the way, and is loaded again.
        Returning = "returning",
        /// A line that must be walked onto its target, and bites deeper while it stays there.
        Beam = "beam",
        /// Everyone in an arc, at once.
        Cone = "cone",
        /// A broad front that rolls through bodies and cover.
        Wave = "wave",
        /// A line that jumps on from body to body.
        Chain = "chain",
        /// A line that takes hold, and then works on its target with no more aiming.
        Tether = "tether",
        /// Leaves a [`Device`].
        Deployed = "deployed",
    }
}

part! {
    /// How a shot reaches what it hits.
    Delivery {
        /// Which kind it is.
        kind: DeliveryKind,
        /// How many pellets.
        pellets: u32 = 8,
        /// How far each may stray, in arcminutes.
        spread: f64 = 300.0,
        /// How fast what travels does.
        speed_m_per_s: f64 = 20.0,
        /// Whether a projectile passes over bodies and cover, and comes down where it was aimed.
        lobbed: bool,
        /// The share of its error that a beam makes good with each round.
        tracking: f64 = 0.4,
        /// What each round on the target adds to a beam's damage, as a share.
        ramp: f64 = 0.1,
        /// A cone's whole angle.
        arc_degrees: f64 = 30.0,
        /// A wave's breadth.
        width_m: f64 = 3.0,
        /// How often a chain jumps.
        jumps: u32 = 3,
        /// How far.
        jump_m: f64 = 3.0,
        /// The share of the damage that each jump keeps.
        jump_share: f64 = 0.7,
        /// How many more times a tether works on what it holds.
        squeezes: u32 = 4,
        /// The time between those.
        squeeze_moves: u32 = 50,
    }
}

kinds! {
    /// The kinds of [`Payload`]. Those from `Bounce` on are for affixes.
    PayloadKind {
        /// Damage to the body that is met.
        #[default]
        Hit = "hit",
        /// Damage to everyone near, falling to half at its edge.
        Blast = "blast",
        /// Throws the victim back.
        Knockback = "knockback",
        /// Keeps the victim from moving.
        Pin = "pin",
        /// Drags the victim nearer.
        Pull = "pull",
        /// Adds stacks towards a state.
        BuildUp = "build-up",
        /// A hazard that hurts whoever is in it, each second.
        Area = "lingering area",
        /// Sends a shot on from the wall or cover that stopped it.
        Bounce = "bounce",
        /// Sends the shot along its line again, later.
        Repeat = "repeat",
        /// Puts rounds in the weapon.
        Refill = "refill",
        /// Multiplies the next shot's damage.
        Boost = "boost",
        /// Multiplies the times of the next pull.
        Pace = "pace",
    }
}

part! {
    /// What a shot does where it arrives, or what an affix does.
    Payload {
        /// Which kind it is.
        kind: PayloadKind,
        /// Its damage as a share of the shot's; for a boost or a pace, the multiplier.
        share: f64 = 1.0,
        /// Of a blast or an area.
        radius_m: f64 = 2.0,
        /// Of a knockback or a pull.
        distance_m: f64 = 2.0,
        /// How long a pin or an area lasts, or a repeat waits.
        moves: u32 = 300,
        /// The id of the state that builds up.
        state: String,
        /// How much of it.
        stacks: u32 = 1,
        /// Whether it builds up in the wielder, and not in the victim.
        on_wielder: bool,
        /// How many rounds a refill gives.
        rounds: u32 = 1,
    }
}

kinds! {
    /// The kinds of [`Reload`]. Each takes the gun's reload time.
    ReloadKind {
        /// Everything at once.
        #[default]
        Magazine = "magazine",
        /// One round each time.
        RoundByRound = "round by round",
        /// Sheds heat, in a time that follows how much there is.
        Vent = "vent",
        /// Everything at once, but a wound starts it over.
        Charge = "charge",
        /// Quick a few times, then slow.
        Cycle = "cycle",
        /// Fills it, and leaves it in its other form.
        Transform = "transform",
        /// Costs the wielder health.
        Consume = "consume",
        /// Leaves the wielder in a state.
        Expose = "expose",
        /// A round comes back by itself after each reload time.
        Regrow = "regrow",
        /// Gives nothing but what the weapon's own rule does.
        Rule = "rule",
    }
}

part! {
    /// How a weapon is made ready again.
    Reload {
        /// Which kind it is.
        kind: ReloadKind,
        /// What the action is called for this weapon.
        name: String = "Reload".into(),
        /// What it holds, if it takes no ammunition type.
        rounds: u32 = 6,
        /// What multiplies the time of a vent from no rounds left, and of the slow cycle.
        penalty: f64 = 2.0,
        /// How many quick cycles come before a slow one.
        cycles: u32 = 3,
        /// The hit points of the torso that it consumes.
        health: u32 = 10,
        /// The id of the state that it exposes.
        state: String,
        /// The id of an affix that is the weapon's own rule, and needs no socket.
        rule: String,
    }
}

kinds! {
    /// The kinds of [`Secondary`].
    SecondaryKind {
        /// Aims to the limit of the sights.
        #[default]
        OpticLink = "optic link",
        /// Switches to the other form.
        ModeChange = "mode change",
        /// Sets off the weapon's projectiles and devices.
        Detonate = "detonate",
        /// Locks on: projectiles follow that target, and devices prefer it.
        Target = "target",
        /// Fires on part of a charge.
        ReleaseCharge = "release charge",
        /// Switches to the other form, which is of another breadth.
        ShapeField = "shape the field",
    }
}

part! {
    /// What a weapon's second button does.
    Secondary {
        /// Which kind it is.
        kind: SecondaryKind,
        /// What the action is called for this weapon.
        name: String = "Take aim".into(),
        /// The time that it takes, unless it aims or fires.
        moves: u32 = 30,
        /// Left to himself, the wielder wants the other form, or releases a charge, within this distance.
        /// With none, he wants the other form when only that reaches.
        within_m: Option<f64>,
        /// The id of a state that locking on gives the target.
        state: String,
        /// The share of a charge that is released.
        charge_share: f64 = 0.3,
    }
}

part! {
    /// How a weapon's second form differs from its first.
    OtherForm {
        /// Replaces the trigger.
        trigger: Option<Trigger>,
        /// Replaces the delivery.
        delivery: Option<Delivery>,
        /// Replace the payloads, if there are any.
        payloads: Vec<Payload>,
        /// Multiplies the damage.
        damage_multiplier: f64 = 1.0,
        /// Multiplies the range.
        range_multiplier: f64 = 1.0,
        /// Multiplies a spread, an arc, a wave's breadth, a jump, a blast and an area.
        width_multiplier: f64 = 1.0,
    }
}

kinds! {
    /// The kinds of [`Device`].
    DeviceKind {
        /// Springs on the first enemy who comes near, and on him alone.
        #[default]
        Trap = "trap",
        /// Stays beside where its owner was, and fires.
        Turret = "turret",
        /// Flies after enemies, or else after its owner, and fires.
        Drone = "drone",
        /// Goes off where it lies when an enemy comes near.
        Mine = "mine",
        /// Goes off only when told to.
        RemoteCharge = "remote charge",
        /// Goes off again and again.
        Projector = "projector",
    }
}

part! {
    /// Something that a weapon leaves on the field, and that carries its payloads.
    Device {
        /// Which kind it is.
        kind: DeviceKind,
        /// How long it lasts.
        moves: u32 = 1000,
        /// The time to arm, and between its attacks.
        gap_moves: u32 = 50,
        /// How near an enemy must be.
        reach_m: f64 = 2.0,
        /// How many may be out at once. One more replaces the oldest.
        most: u32 = 1,
        /// A drone's speed.
        speed_m_per_s: f64 = 3.0,
        /// The damage that destroys it, from shots that are aimed at it.
        hit_points: u32 = 30,
    }
}
