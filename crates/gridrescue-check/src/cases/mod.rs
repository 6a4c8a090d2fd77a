//! Legal cases of a problem, their right answers, and the suite of tests made from them.

mod catalogue;
pub(crate) mod expected;
pub(crate) mod flawed;
pub(crate) mod flaws;
pub mod mechanisms;
pub mod oracle;
pub mod pack;
pub(crate) mod random_cases;
pub(crate) mod shapes;
pub(crate) mod suite;
pub(crate) mod tiny;
pub(crate) mod words;
