//! The views of the range.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Lane,
    Melee,
    Grips,
    Field,
    Shield,
    Fault,
    Compare,
    Goals,
    Design,
    Changes,
}

/// The pages of [`Tab::Design`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DesignPage {
    #[default]
    Verdict,
    Map,
    Combos,
}
