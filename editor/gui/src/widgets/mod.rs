//! The small controls that every panel shares.

mod buttons;
mod focus;
mod icons;
mod layout;
mod outdated;
mod picker;
mod plot;
mod rows;
mod text;
mod words;

pub use buttons::{
    backdrop, button_with_obstacle, checkbox, chip, choose, clickable, icon_button, link, list_entry, menu_link,
    primary, quiet, segments, steady_clickable, tabs,
};
pub use focus::{
    can_take_focus, drop_focus, focus_next_control, focused, keep_focus_in_view, paint_focus_ring, resume_focus_on_tab,
};
pub use icons::{Icon, icon};
pub use layout::{banner, empty, equal_width, fold, right, within};
pub use outdated::fade_if_outdated;
pub use picker::{Choice, dropdown, pick, pick_list, pick_or_type, record_choices};
pub use plot::{Axis, Chart, Swatch, marker, round_step};
pub use rows::{list_row, option, table_head, table_row};
pub use text::{line, select_all, text_width, with_code};
pub use words::{amount, capitalised, counted, grouped, place_in_words, short, unit_after};
