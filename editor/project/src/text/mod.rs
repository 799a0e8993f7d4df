//! A file's text: finding records and values in it, and changing it by splices.

mod document;
mod header;
pub mod layout;
mod locate;
mod parse;
pub mod pointer;
mod record;
mod scan;
mod skim;
mod splice;

pub use document::{Document, Entry, Layer};
pub(crate) use document::{FileDefect, MOST_FILE_BYTES};
pub(crate) use locate::Tree;
pub(crate) use parse::parse;
pub use record::Record;
pub(crate) use record::allows;
pub(crate) use scan::guess_values;
pub(crate) use skim::explain as explain_syntax;
pub(crate) use splice::{Splice, Splicer};
