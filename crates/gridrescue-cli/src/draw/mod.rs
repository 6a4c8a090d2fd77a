//! Pictures of a grid with its answer. A [`scene::Scene`] holds what there is to see, and each
//! form draws one.

mod caption;
pub mod cast;
pub mod scene;
pub mod terminal;
