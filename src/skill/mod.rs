//! Reading a skill's files: each is read once, and parsed only when a rule asks.

pub mod agent;
mod as_meant;
pub mod bundle;
pub mod invocation;
pub mod lookup;
pub mod markdown;
pub mod mention;
mod nesting;
mod page;
pub mod pep723;
pub mod permissions;
pub mod python;
mod script;
mod survey;
pub mod tool;
mod typescript;

pub use nesting::TooComplex;
pub use page::Page;
pub use script::Script;
pub use survey::Memo;
