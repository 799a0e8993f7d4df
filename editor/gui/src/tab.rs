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

impl Tab {
    pub const ALL: [Self; 10] = [
        Self::Lane,
        Self::Melee,
        Self::Grips,
        Self::Shield,
        Self::Fault,
        Self::Field,
        Self::Compare,
        Self::Goals,
        Self::Design,
        Self::Changes,
    ];

    pub fn title(self) -> &'static str {
        self.title_and_link().0
    }

    pub fn manual_link(self) -> &'static str {
        self.title_and_link().1
    }

    fn title_and_link(self) -> (&'static str, &'static str) {
        match self {
            Self::Lane => ("Lane", "range.md#lane"),
            Self::Melee => ("Melee", "range.md#melee"),
            Self::Grips => ("Grips", "range.md#grips"),
            Self::Shield => ("Shield", "range.md#shield"),
            Self::Fault => ("Fault", "range.md#fault"),
            Self::Field => ("Field", "range.md#field"),
            Self::Compare => ("Compare", "workbench.md#comparing"),
            Self::Goals => ("Goals", "workbench.md#goals"),
            Self::Design => ("Design", "design.md"),
            Self::Changes => ("Changes", "range.md#changes"),
        }
    }

    /// Whether it fires, swings or plays.
    pub fn can_attack(self) -> bool {
        matches!(self, Self::Lane | Self::Melee | Self::Field)
    }

    /// The tab so many places to the right, going round at the ends.
    pub fn neighbour(self, steps: isize) -> Self {
        let place = Self::ALL.iter().position(|tab| *tab == self).unwrap_or_default();
        Self::ALL[(place + Self::ALL.len()).saturating_add_signed(steps) % Self::ALL.len()]
    }
}

/// The pages of [`Tab::Design`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DesignPage {
    #[default]
    Verdict,
    Map,
    Combos,
}

impl DesignPage {
    pub fn manual_link(self) -> &'static str {
        match self {
            Self::Verdict => "design.md#does-it-earn-its-place",
            Self::Map => "design.md#the-map-of-the-arsenal",
            Self::Combos => "design.md#broken-combinations",
        }
    }
}
