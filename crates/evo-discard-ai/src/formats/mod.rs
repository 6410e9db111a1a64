//! Bytes in, checked types out: positions as JSON, card sets as JSON or CSV, and parameters.

mod card;
mod card_file;
mod parameter;
mod position;
mod spreadsheet;

pub use card::NamedFlag;
pub use card_file::CardFile;
pub use parameter::{Setting, SettingValue, Sweep};
pub use spreadsheet::SheetNotes;
