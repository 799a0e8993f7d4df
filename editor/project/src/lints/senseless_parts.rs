use proofhouse_rules::{
    DeliveryKind, DeviceKind, Gun, OtherForm, Payload, PayloadKind, ReloadKind, SecondaryKind, TriggerKind,
};

use super::{Check, Lint, Subject};
use crate::Kind;
use crate::Target;
use crate::finding::RawFinding;

pub(super) const LINT: Lint = Lint {
    code: "senseless-parts",
    why: "A gun is built from parts, such as its `trigger`, `delivery` and `secondary`. They combine freely, but some \
          need each other: a beam needs a trigger that keeps firing, and a detonator needs something to set off. \
          Without its partner a part has no effect, though the weapon still fires. Add the part that the finding asks \
          for, or remove the one that needs it.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "secondary": { "kind": "release_charge" } }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine",
  "copy-from": "service_pistol",
  "trigger": { "kind": "charge" }, "secondary": { "kind": "release_charge" } }"#,
    examples_for: Target::Native,
    checks: &[Check::Behaviour(check)],
};

const MORE_AFFIXES_THAN_SOCKETS: &str = "It has more affixes than sockets; raise `sockets`, or remove an affix";

fn check(subject: &mut Subject<'_>) {
    let Some(gun) = subject.gun() else { return check_melee_sockets(subject) };
    let mut forms = vec![Form::of(gun, &OtherForm::default())];
    if let Some(other_form) = &gun.parts.other_form {
        forms.push(Form::of(gun, other_form));
    }
    let mut conflicts: Vec<_> = forms.iter().filter_map(|form| form.conflict(gun)).collect();
    conflicts.extend(secondary_conflict(gun, &forms));
    conflicts.extend(other_conflicts(subject, gun, &forms));
    conflicts.dedup();
    for (keys, message) in conflicts {
        if let Some(place) = subject.blame(keys) {
            subject.say(RawFinding::warning(LINT.code, place, message));
        }
    }
}

fn check_melee_sockets(subject: &mut Subject<'_>) {
    if subject.record.kind == Kind::Item
        && subject.record.get("affixes").is_some()
        && subject.record.item().fixed_affixes().len() > subject.record.item().sockets() as usize
        && let Some(place) = subject.blame(&["affixes", "sockets"])
    {
        subject.say(RawFinding::warning(LINT.code, place, MORE_AFFIXES_THAN_SOCKETS));
    }
}

/// The keys that a conflict follows from, and its message.
type PartConflict = (&'static [&'static str], &'static str);

struct Form {
    /// None if it follows from the fire modes.
    trigger: Option<(TriggerKind, u32)>,
    delivery: DeliveryKind,
    payloads: Vec<Payload>,
}

impl Form {
    fn of(gun: &Gun, other_form: &OtherForm) -> Self {
        let parts = &gun.parts;
        Self {
            trigger: other_form
                .trigger
                .as_ref()
                .or(parts.trigger.as_ref())
                .map(|trigger| (trigger.kind, trigger.burst())),
            delivery: other_form
                .delivery
                .as_ref()
                .or(parts.delivery.as_ref())
                .map(|delivery| delivery.kind)
                .unwrap_or_default(),
            payloads: if other_form.payloads.is_empty() { &parts.payloads } else { &other_form.payloads }.clone(),
        }
    }

    fn covers_ground(&self) -> bool {
        self.payloads.iter().any(|payload| matches!(payload.kind, PayloadKind::Blast | PayloadKind::Area))
    }

    fn conflict(&self, gun: &Gun) -> Option<PartConflict> {
        let rounds = self.trigger.map_or(1, |(_, rounds)| rounds);
        let device = gun.parts.device.as_ref().map(|device| device.kind);
        let goes_off = matches!(device, Some(DeviceKind::Mine | DeviceKind::RemoteCharge | DeviceKind::Projector));
        Some(match self.delivery {
            DeliveryKind::Beam if rounds < 2 => (
                &["delivery", "trigger", "other_form"],
                "A beam needs a `trigger` that fires several rounds in one pull, such as a continuous one",
            ),
            DeliveryKind::Deployed if device.is_none() => (
                &["delivery", "other_form"],
                "A deployed shot needs `deploys`, which says what device it leaves on the field",
            ),
            DeliveryKind::Deployed if rounds > gun.parts.device.as_ref()?.most => (
                &["trigger", "deploys", "delivery"],
                "One pull of the trigger places more devices than may be out at once; raise `most` under `deploys`",
            ),
            DeliveryKind::Deployed if goes_off && !self.covers_ground() => (
                &["payloads", "deploys"],
                "This device goes off where it lies, so it needs a blast or a lingering area in `payloads`",
            ),
            _ => return None,
        })
    }
}

fn secondary_conflict(gun: &Gun, forms: &[Form]) -> Option<PartConflict> {
    const KEYS: &[&str] = &["secondary", "delivery", "trigger", "payloads", "other_form"];
    let secondary = gun.parts.secondary.as_ref()?;
    let any = |test: fn(&Form) -> bool| forms.iter().any(test);
    let is_remote = |form: &Form| matches!(form.delivery, DeliveryKind::Projectile | DeliveryKind::Deployed);
    let has_breadth = |form: &Form| {
        form.covers_ground()
            || matches!(
                form.delivery,
                DeliveryKind::Pellets | DeliveryKind::Cone | DeliveryKind::Wave | DeliveryKind::Chain
            )
    };
    let message = match secondary.kind {
        SecondaryKind::ModeChange | SecondaryKind::ShapeField if forms.len() < 2 => {
            "This secondary switches to `other_form`, but the weapon has none; add one"
        }
        SecondaryKind::ShapeField if !any(has_breadth) => {
            "This secondary has no field to shape: it needs pellets, a cone, a wave, a chain, a blast or a lingering \
             area"
        }
        SecondaryKind::Detonate if !any(is_remote) => {
            "Only a projectile or a deployed device can be detonated; change `delivery` to one of those"
        }
        SecondaryKind::Detonate if !any(Form::covers_ground) => {
            "Detonating does nothing without a blast or a lingering area in `payloads`"
        }
        SecondaryKind::Target if !any(is_remote) && secondary.state.is_empty() => {
            "Locking on does nothing here: it needs a projectile or a device to guide, or a `state` to give the target"
        }
        SecondaryKind::ReleaseCharge if !any(|form| matches!(form.trigger, Some((TriggerKind::Charge, _)))) => {
            "There is no charge to release without a charge trigger"
        }
        _ => return None,
    };
    Some((KEYS, message))
}

fn other_conflicts(subject: &Subject<'_>, gun: &Gun, forms: &[Form]) -> Vec<PartConflict> {
    let parts = &gun.parts;
    let reload = parts.reload.as_ref().map(|reload| reload.kind);
    let secondary = parts.secondary.as_ref().map(|secondary| secondary.kind);
    let rule = parts
        .reload
        .as_ref()
        .filter(|_| reload == Some(ReloadKind::Rule))
        .and_then(|reload| subject.get(Kind::Affix, &reload.rule));
    let refills =
        |affix: proofhouse_rules::Affix| affix.effects.iter().any(|effect| effect.kind == PayloadKind::Refill);
    let switches = reload == Some(ReloadKind::Transform)
        || matches!(secondary, Some(SecondaryKind::ModeChange | SecondaryKind::ShapeField));
    let is_remote_charge = parts.device.as_ref().is_some_and(|device| device.kind == DeviceKind::RemoteCharge);
    let conflicts: [(bool, PartConflict); 7] = [
        (
            reload == Some(ReloadKind::Transform) && forms.len() < 2,
            (&["reload_verb"], "This reload transforms the weapon into `other_form`, but it has none; add one"),
        ),
        (
            forms.len() > 1 && !switches,
            (
                &["other_form", "secondary", "reload_verb"],
                "Nothing switches to `other_form`; add a `secondary` that changes mode or shapes the field, or a \
                 `reload_verb` that transforms",
            ),
        ),
        (
            rule.is_some_and(|rule| !refills(rule.definition())),
            (
                &["reload_verb"],
                "The affix that reloads this weapon (`rule`) has no refill effect, so it can never be loaded again",
            ),
        ),
        (
            parts.device.is_some() && forms.iter().all(|form| form.delivery != DeliveryKind::Deployed),
            (&["deploys", "delivery"], "`deploys` does nothing unless the delivery is deployed"),
        ),
        (
            is_remote_charge && secondary != Some(SecondaryKind::Detonate),
            (&["deploys", "secondary"], "A remote charge never goes off without a secondary that detonates"),
        ),
        (gun.affixes.len() > gun.sockets as usize, (&["affixes", "sockets"], MORE_AFFIXES_THAN_SOCKETS)),
        (
            gun.design.is_some() && (reload.is_none() || secondary.is_none()),
            (&["design"], "A weapon with a design needs a `reload_verb` and a `secondary`"),
        ),
    ];
    conflicts.into_iter().filter_map(|(applies, conflict)| applies.then_some(conflict)).collect()
}
