//! What several panels show. Unlike the widgets, these know of events, figures and the session.

pub mod buttons;
pub mod cast_picker;
pub mod effects;
pub mod event_log;
pub mod fields;
pub mod figures;
pub mod mark;
pub mod matchup;
pub mod records;
pub mod trust;
