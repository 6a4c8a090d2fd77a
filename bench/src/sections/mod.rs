//! The report's sections.

mod fields;
mod hardware;
mod scenarios;
mod scripts;
mod shapes;
mod size;

use anyhow::Result;

use crate::Bench;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Section {
    /// The five families, beside the baseline, `pathfinding` and `wc -l`
    Families,
    /// All other families; one row; one column; 200,000 tiny cases
    Shapes,
    /// A build without AVX-512
    Avx2,
    /// Two threads beside one
    Threads,
    /// One case of 1300×1300 up to 4096×4096: time and memory per cell
    Scale,
    /// Peak memory on a stream of 400 MB
    Stream,
    /// Moving AI scenario files, beside `pathfinding`'s A*; needs GRIDRESCUE_DATA
    Scenarios,
    /// 2048×2048 fields with labels, beside `pathfinding`'s Dijkstra
    Fields,
    /// The Python module, beside its peers
    Python,
    /// How long `rescue check` takes
    Check,
}

impl Section {
    pub fn run(self, bench: &mut Bench) -> Result<()> {
        match self {
            Self::Families => shapes::families(bench),
            Self::Shapes => shapes::others(bench),
            Self::Avx2 => hardware::avx2(bench),
            Self::Threads => hardware::threads(bench),
            Self::Scale => size::scale(bench),
            Self::Stream => size::stream(bench),
            Self::Scenarios => scenarios::run(bench),
            Self::Fields => fields::run(bench),
            Self::Python => scripts::python(bench),
            Self::Check => scripts::check(bench),
        }
    }
}
