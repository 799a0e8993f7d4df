//! Affixes, the states that they and payloads build up, and what a weapon's designer claims of it.

use serde::{Deserialize, Serialize};

use super::parts::{kinds, part};
use super::{DamageType, Payload};
use crate::Named;

kinds! {
    /// What sets an [`Affix`] off.
    Occasion {
        /// A round is about to leave the weapon, or a melee attack to land.
        Fire = "fire",
        /// It hits a body.
        #[default]
        Hit = "hit",
        /// It puts an enemy down.
        Kill = "kill",
        /// It comes to rest, on anything.
        Land = "land",
        /// A wall or cover stops it.
        Obstacle = "obstacle",
        /// The weapon has been reloaded.
        Reload = "reload",
        /// The weapon or shield parries, blocks or catches a hit.
        Block = "block",
    }
}

kinds! {
    /// The kinds of [`Proviso`].
    ProvisoKind {
        /// The wielder took a step a short while ago.
        #[default]
        WielderMoved = "wielder moved",
        /// The wielder has a tag.
        WielderTag = "wielder has a tag",
        /// The wielder is in a state.
        WielderState = "wielder is in a state",
        /// The one who is hit, or else aimed at, is in a state.
        TargetState = "target is in a state",
        /// A roll.
        Chance = "chance",
    }
}

part! {
    /// A condition of an [`Affix`].
    Proviso {
        /// What it tests.
        kind: ProvisoKind,
        /// Whether it must be untrue.
        not: bool,
        /// How long ago the step may have been.
        within_moves: u32 = 200,
        /// The tag.
        tag: String,
        /// The id of the state.
        state: String,
        /// From 0 to 1.
        chance: f64 = 0.5,
    }
}

part! {
    /// A rule that a weapon can carry (rule W5). It never sets itself off, and what it causes sets
    /// off one more affix at most.
    Affix {
        /// Its key in the catalog.
        id: String,
        /// What people call it.
        name: String,
        /// What sets it off.
        on: Occasion,
        /// What must all hold.
        conditions: Vec<Proviso>,
        /// What it then does.
        effects: Vec<Payload>,
        /// Whether a random drop may have it.
        drops: bool = true,
    }
}

impl Affix {
    pub(crate) fn named(&self) -> Named {
        Named::new(&self.id, &self.name)
    }
}

part! {
    /// Something that stacks build up to in a body.
    State {
        /// Its key in the catalog.
        id: String,
        /// What people call it.
        name: String,
        /// How many stacks bring it on.
        stacks: u32 = 1,
        /// How long it and its stacks last after the latest stack.
        moves: u32 = 300,
        /// Taken from the torso, past any armour.
        damage_per_second: f64,
        /// Multiplies the time of a step.
        step_multiplier: f64 = 1.0,
        /// Whether dodging, cover and darkness do nothing for the body.
        revealed: bool,
        /// Multiplies the damage of a hit.
        damage_multiplier: f64 = 1.0,
        /// Whether a hit is multiplied by its own critical multiplier.
        critical: bool,
        /// Whether a hit ignores armour.
        ignores_armor: bool,
        /// Those three apply only to a hit that has damage of this type.
        only_type: Option<DamageType>,
        /// And only to a hit from another weapon than the one that gave the state.
        only_other_weapons: bool,
        /// Whether the first such hit ends it.
        spent_by_hit: bool,
    }
}

impl State {
    pub(crate) fn named(&self) -> Named {
        Named::new(&self.id, &self.name)
    }
}

kinds! {
    /// Where a weapon is meant to be used.
    RangeBand {
        /// A few steps away.
        Close = "close range",
        /// Across a room.
        #[default]
        Medium = "medium range",
        /// Down a lane.
        Long = "long range",
    }
}

kinds! {
    /// How often a weapon is meant to attack.
    Rhythm {
        /// Several times a second.
        Rapid = "rapid",
        /// Every second or two.
        #[default]
        Steady = "steady",
        /// Seldom, and decisively.
        Slow = "slow",
    }
}

part! {
    /// The claims of a weapon's design that can be measured (rule W1). Having one also ties precise
    /// aim to an optic link (rule W3).
    Design {
        /// Where it works.
        range: RangeBand,
        /// How often it attacks.
        rhythm: Rhythm,
        /// How many hands it takes. With two, it fills a set.
        hands: u32 = 2,
        /// The ids of the affixes that suit it.
        best_affixes: Vec<String>,
    }
}

part! {
    /// The affixes and design of a melee weapon or a shield (rule W8). A gun has these among its own fields.
    MeleeBuild {
        /// The ids of the affixes that it always has.
        affixes: Vec<String>,
        /// How many affixes it can carry, those included.
        sockets: u32 = 1,
        /// Whether it is one of a kind: it takes no more affixes, and never drops at random.
        is_named: bool,
        /// What it is meant to be.
        design: Option<Design>,
    }
}
