//! The small controls that every panel shares.

mod buttons;
mod icons;
mod layout;
mod picker;
mod plot;
mod rows;
mod text;
mod words;

pub use buttons::{
    backdrop, button_with_obstacle, checkbox, chip, choose, clickable, icon_button, link, menu_link, primary, quiet,
    segments, tabs,
};
pub use icons::{Icon, icon};
pub use layout::{banner, empty, equal_width, fold, right, within};
pub use picker::{Choice, dropdown, pick, pick_list, pick_or_type, record_choices};
pub use plot::{marker, plot};
pub use rows::{list_row, option, table_head, table_row};
pub use text::{line, text_width, with_code};
pub use words::{capitalised, counted, grouped, place_in_words, short};
