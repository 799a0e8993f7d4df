//! Seeded fights with any parts, affixes, gear, ground and orders, for tests of what must hold of every fight.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::workshop::{read, workshop};
use super::*;

pub struct RandomFight {
    pub catalog: Arc<Catalog>,
    pub rules: RuleSet,
    pub scenario: Scenario,
}

struct Chooser(Xoshiro256PlusPlus);

pub fn random_fight(seed: u64) -> RandomFight {
    let mut chooser = Chooser(Xoshiro256PlusPlus::seed_from_u64(seed));
    let mut range = workshop(chooser.parts());
    for number in 0..chooser.0.random_range(0..3) {
        let affix = Affix { id: format!("affix {number}"), name: format!("Affix {number}"), ..read(&chooser.affix()) };
        range.gun("piece").affixes.push(affix.id.clone());
        range.catalog.affixes.insert(affix.id.clone(), affix.into());
    }
    range.gun("piece").dispersion = chooser.any(&[0.0, 2000.0]);
    range.gun("piece").damage[0].kind = chooser.any(&[DamageType::Bash, DamageType::Heat]);
    range.item("pistol").flags.clear();
    let mut rules = chooser.any(&[RuleSet::standard(), RuleSet::standard(), RuleSet::cdda_0f()]);
    rules.formula_family = [FormulaFamily::Cdda0F, FormulaFamily::Cdda0H, FormulaFamily::Cdda0I][seed as usize % 3];
    if chooser.0.random_bool(0.5) {
        rules =
            RuleSet { health: chooser.any(&[HealthModel::Parts, HealthModel::Pool]), ..with_bodies_and_wear(rules) };
    }
    add_degrading_faults(&mut range);
    let actor_count = chooser.0.random_range(2..7);
    let scenario = Scenario {
        actors: (0..actor_count).map(|index| chooser.actor(index)).collect(),
        walls: (0..chooser.any(&[0, 0, 1, 2])).map(|_| chooser.barrier()).collect(),
        cover: (0..chooser.any(&[0, 1, 2])).map(|_| chooser.barrier()).collect(),
        dark: chooser.0.random_bool(0.1),
        limit_moves: 3000,
        ends_with_orders: chooser.0.random_bool(0.2),
        ..Scenario::default()
    };
    RandomFight { catalog: Arc::new(range.catalog), rules, scenario }
}

fn with_bodies_and_wear(rules: RuleSet) -> RuleSet {
    RuleSet {
        hit_location: HitLocation::Silhouette,
        limb_transfer: 0.5,
        aim_time_multiplier: 0.5,
        posture_moves: 50,
        weapon_wear: true,
        shield_wear: true,
        ..rules
    }
}

fn add_degrading_faults(range: &mut Range) {
    let degradation = read(&json!({ "dispersion": 2, "damage": 0.5, "action_time": 1.5, "protection": 0.5 }));
    let bent =
        Fault { id: "bent".into(), mend_on_fire: false, degradation: Some(degradation), ..range.fault("jam").clone() };
    range.catalog.faults.insert("bent".into(), bent.into());
    for item in ["piece", "pistol", "rifle", "sword", "kite"] {
        let source = |arises: &FaultCause| FaultSource { fault: "bent".into(), arises: *arises, chance: 0.3 };
        range.item(item).fault_sources = FaultCause::ALL.iter().map(source).collect();
    }
    let own_affixes = range.gun("piece").affixes.clone();
    for item in ["sword", "kite"] {
        range.item(item).melee_build.affixes.clone_from(&own_affixes);
    }
}

impl Chooser {
    fn any<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())].clone()
    }

    fn parts(&mut self) -> Value {
        json!({
            "trigger": { "kind": self.any(TriggerKind::ALL), "wind_up_moves": self.any(&[0, 80]) },
            "delivery": self.delivery(),
            "payloads": [{ "kind": "hit" }, self.payload()],
            "reload": { "kind": self.any(ReloadKind::ALL), "state": self.state(), "cycles": 1 },
            "secondary": { "kind": self.any(SecondaryKind::ALL), "state": self.state(), "within_m": self.any(&[None, Some(5)]) },
            "device": { "kind": self.any(DeviceKind::ALL), "reach_m": self.any(&[2, 8]), "most": self.any(&[1, 2]) },
            "other_form": self.0.random_bool(0.7).then(|| json!({ "delivery": self.delivery(), "range_multiplier": 0.3 })).unwrap_or(json!({})),
            "affixes": [self.any(&["", "ricochet", "bloom", "accuse", "vitrify", "echo", "consume", "reveal"])],
        })
    }

    fn delivery(&mut self) -> Value {
        json!({ "kind": self.any(DeliveryKind::ALL), "lobbed": self.0.random_bool(0.3), "speed_m_per_s": self.any(&[4, 20]) })
    }

    fn state(&mut self) -> &'static str {
        self.any(&["burning", "revealed", "accused"])
    }

    fn payload(&mut self) -> Value {
        json!({ "kind": self.any(PayloadKind::ALL), "share": self.any(&[0.5, 1.5]), "state": self.state(), "moves": self.any(&[40, 300]) })
    }

    fn affix(&mut self) -> Value {
        let condition =
            json!({ "kind": self.any(ProvisoKind::ALL), "not": self.0.random_bool(0.5), "state": self.state() });
        json!({ "on": self.any(Occasion::ALL), "conditions": [condition], "effects": [self.payload()] })
    }

    fn place(&mut self) -> Point {
        Point::new(self.0.random_range(0..10).into(), self.0.random_range(0..4).into())
    }

    fn barrier(&mut self) -> Barrier {
        let from = self.place().plus(Point::new(0.5, 0.25));
        Barrier { from, to: from.plus(self.any(&[Point::new(0.0, 2.0), Point::new(1.0, 1.0)])), coverage: 50.0 }
    }

    fn kit(&mut self) -> Kit {
        let item =
            self.any(&["piece", "piece", "piece", "piece", "pistol", "smg", "rifle", "bow", "sword", "maul", "knife"]);
        let takes_rounds = ["pistol", "smg", "rifle", "bow"].contains(&item);
        let round = takes_rounds.then(|| self.any(&["ball", "ball", "powder"]).to_owned());
        Kit {
            round,
            spare_rounds: self.any(&[None, None, Some(4)]),
            wear: self.any(&[0, 0, 4]),
            dirt: self.any(&[0, 0, 6000]),
            loaded_rounds: self.any(&[None, None, Some(1)]),
            ..Kit::new(item)
        }
    }

    fn actor(&mut self, index: usize) -> Actor {
        let mut actor = Actor::new(index.to_string(), ["blue", "red"][index % 2], self.place());
        actor.holds = vec![self.kit()];
        actor.holds.extend(self.any(&[None, None, Some("pistol"), Some("kite"), Some("buckler")]).map(Kit::new));
        actor.second_set = self.0.random_bool(0.3).then(|| self.kit()).into_iter().collect();
        actor.wears = self.any(&[None, Some("cuirass")]).map(String::from).into_iter().collect();
        actor.skill = Some(self.any(&[0.0, 4.0, 10.0]));
        actor.replaced_when_down = self.0.random_bool(0.15);
        actor.tactics = self.any(&[Tactics::Direct, Tactics::Careful]);
        actor.orders = (0..6).map(|_| self.order()).collect();
        actor.orders.push(Order::Engage(self.firing()));
        actor
    }

    fn target(&mut self) -> Option<String> {
        self.0.random_bool(0.3).then(|| self.0.random_range(0..5).to_string())
    }

    fn firing(&mut self) -> Firing {
        Firing {
            target: self.target(),
            aim: self.any(AimLevel::ALL),
            most_aim_moves: self.any(&[None, None, Some(30)]),
            volley: self.any(&[Volley::Single, Volley::Burst, Volley::Magazine]),
            most_attacks: self.any(&[None, Some(2), Some(9)]),
            uses_secondary: self.0.random_bool(0.5),
            alternates: self.0.random_bool(0.3),
            burst_rounds: self.any(&[None, Some(2)]),
            always_secondary: self.0.random_bool(0.1),
            at_devices: self.0.random_bool(0.1),
            keeps_range_m: self.any(&[None, None, Some(5.0)]),
        }
    }

    fn order(&mut self) -> Order {
        let striking = Striking {
            target: self.target(),
            technique: self.any(&[None, Some("bash"), Some("cleave")]).map(String::from),
        };
        match self.0.random_range(0..20) {
            0..3 => Order::Fire(self.firing()),
            3..6 => Order::Engage(self.firing()),
            6 => Order::Aim(self.firing()),
            7 | 8 => Order::Secondary(self.firing()),
            9 | 10 => Order::Overwatch(Overwatch {
                bearing_degrees: self.any(&[0.0, 180.0]),
                arc_degrees: self.any(&[90.0, 360.0]),
                aim: self.any(AimLevel::ALL),
                volley: self.any(&[Volley::Single, Volley::Burst]),
                moves: self.any(&[Some(300), Some(900), None]),
            }),
            11..14 => Order::Move { to: self.place() },
            14 => Order::Wait { moves: self.0.random_range(0..300) },
            15 => self.any(&[Order::Reload, Order::Mend, Order::FollowThrough]),
            16 => self.any(&[Order::Strike(striking.clone()), Order::Throw(striking.clone()), Order::Spit(striking)]),
            17 => Order::Posture { posture: self.any(&[Posture::Standing, Posture::Crouched, Posture::Prone]) },
            18 => Order::Loot { target: self.0.random_range(0..3).to_string(), item: "cuirass".into() },
            _ => Order::Change(self.any(&[
                Change::Swap,
                Change::NextSlot,
                Change::BreakArm { hand: 0 },
                Change::Grip { grip: ONE },
                Change::ShieldMode { item: "kite".into(), mode: ShieldMode::OnBack },
                Change::SelectSlot { hand: 1 },
                take("buckler"),
                take("nothing"),
            ])),
        }
    }
}
