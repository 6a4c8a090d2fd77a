//! What a table leaves out as headings.

/// Which of a table's first row and first column hold no costs.
#[derive(Clone, Copy, Debug)]
pub struct Headings {
    pub row: bool,
    pub column: bool,
}
