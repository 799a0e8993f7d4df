//! A person as a shooter sees him, for the hit location `silhouette` (rule F11).

use crate::BodyPart;

/// One part of the human outline: a rectangle with round corners.
///
/// Lengths are in radii of the disc that the outline stands in for, so posture and dodging scale it as they do that
/// disc. They count to the right and upwards from the point of aim, in the middle of the torso. The person faces the
/// shooter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OutlinePart {
    /// The part that a shot strikes here.
    pub part: BodyPart,
    /// Its left edge.
    pub left: f64,
    /// Its right edge.
    pub right: f64,
    /// Its lower edge.
    pub bottom: f64,
    /// Its upper edge.
    pub top: f64,
    /// The radius of its corners.
    pub corner: f64,
}

/// No part is further than this from the point of aim, in radii.
pub(crate) const REACH: f64 = 2.5;

impl OutlinePart {
    /// A person of 1.8 m when the radius is 0.5 m. Where two parts overlap, the earlier is in front.
    pub const HUMAN: &[Self] = &[
        Self::new(BodyPart::Torso, [-0.48, 0.48], [-0.7, 0.68], 0.1),
        Self::new(BodyPart::Head, [-0.23, 0.23], [0.6, 1.2], 0.2),
        Self::new(BodyPart::ArmR, [-0.74, -0.42], [-0.58, 0.64], 0.12),
        Self::new(BodyPart::ArmL, [0.42, 0.74], [-0.58, 0.64], 0.12),
        Self::new(BodyPart::HandR, [-0.72, -0.48], [-0.88, -0.5], 0.1),
        Self::new(BodyPart::HandL, [0.48, 0.72], [-0.88, -0.5], 0.1),
        Self::new(BodyPart::LegR, [-0.46, 0.0], [-2.2, -0.6], 0.1),
        Self::new(BodyPart::LegL, [0.0, 0.46], [-2.2, -0.6], 0.1),
        Self::new(BodyPart::FootR, [-0.54, -0.04], [-2.4, -2.12], 0.08),
        Self::new(BodyPart::FootL, [0.04, 0.54], [-2.4, -2.12], 0.08),
    ];

    const fn new(part: BodyPart, [left, right]: [f64; 2], [bottom, top]: [f64; 2], corner: f64) -> Self {
        Self { part, left, right, bottom, top, corner }
    }

    /// The part of [`OutlinePart::HUMAN`] that lies at a point, if any does.
    pub(crate) fn part_at(right: f64, up: f64) -> Option<BodyPart> {
        Self::HUMAN.iter().find(|outline| outline.contains(right, up)).map(|outline| outline.part)
    }

    fn contains(&self, right: f64, up: f64) -> bool {
        let across = right - right.clamp(self.left + self.corner, self.right - self.corner);
        let upwards = up - up.clamp(self.bottom + self.corner, self.top - self.corner);
        across * across + upwards * upwards <= self.corner * self.corner
    }
}
