//! A judge problem as data.

use std::sync::Arc;

use super::alphabet::Alphabet;
use super::problem_file;
use crate::SyntaxError;

/// Each built-in problem's name, file and rule.
const BUILT_IN: [(&str, &str, Rule); 5] = [
    ("hdu-1242", include_str!("problems/hdu-1242.toml"), Rule::Nearest),
    ("zoj-1649", include_str!("problems/hdu-1242.toml"), Rule::Nearest),
    ("noi-4980", include_str!("problems/noi-4980.toml"), Rule::Nearest),
    ("poj-2312", include_str!("problems/poj-2312.toml"), Rule::Nearest),
    ("uva-11624", include_str!("problems/uva-11624.toml"), Rule::Fire),
];

/// The letters, the framing and the limits of a judge problem. The default is *Rescue*.
///
/// A clone, and every method that reads a property, takes O(1) time.
///
/// ```
/// use gridrescue::judge::{Framing, Letter, Problem, Rule};
///
/// assert!(Problem::built_in_names().any(|name| name == "poj-2312"));
/// let problem = Problem::built_in("poj-2312").unwrap();
/// assert_eq!((problem.framing(), problem.rule()), (Framing::UntilZero, Rule::Nearest));
/// assert_eq!((problem.no_route(), problem.max_side()), ("-1", Some(300)));
/// assert!(!problem.many_sources());
/// assert!(problem.letters().contains(&('B', Letter::Open(2))));
/// ```
#[derive(Clone, Debug)]
pub struct Problem(pub(super) Arc<Definition>);

#[derive(Debug)]
pub(super) struct Definition {
    pub framing: Framing,
    pub rule: Rule,
    pub no_route: String,
    pub max_side: Option<usize>,
    pub many_sources: bool,
    pub letters: Vec<(char, Letter)>,
    /// The letters as written.
    pub strict: Alphabet,
    /// Those, and their other cases.
    pub lenient: Alphabet,
}

/// How a file marks where its cases end. See [`Problem`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Framing {
    /// Cases follow each other to the end of the file.
    UntilEof,
    /// The number of cases comes first.
    Counted,
    /// The header `0 0` ends the input.
    UntilZero,
    /// The file is one case.
    Single,
}

/// What a problem asks of each case. See [`Problem`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The least cost from any source to any target.
    Nearest,
    /// The earliest time at which the source can step off the grid, keeping strictly ahead of
    /// fires that spread from the targets, one cell a minute.
    Fire,
}

/// What a letter stands for, with the cost to enter it. See [`Problem`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Letter {
    /// A cell that cannot be entered.
    Wall,
    /// Plain terrain.
    Open(u64),
    /// A cell where a route may start.
    Source(u64),
    /// A cell where a route may end; under [`Rule::Fire`], a fire.
    Target(u64),
}

impl Letter {
    /// The cost to enter such a cell; `None` for a wall.
    ///
    /// ```
    /// assert_eq!(gridrescue::judge::Letter::Target(1).cost(), Some(1));
    /// ```
    pub fn cost(self) -> Option<u64> {
        match self {
            Self::Wall => None,
            Self::Open(cost) | Self::Source(cost) | Self::Target(cost) => Some(cost),
        }
    }
}

impl Problem {
    /// The problem of this name, in either case, if it is one of
    /// [`built_in_names`](Self::built_in_names).
    pub fn built_in(name: &str) -> Option<Self> {
        let &(_, text, rule) =
            BUILT_IN.iter().find(|problem| problem.0.eq_ignore_ascii_case(name))?;
        let definition = problem_file::parse(text).expect("the built-in problems are tested");
        Some(Self(Arc::new(Definition { rule, ..definition })))
    }

    /// The names of the built-in problems, the default first.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|problem| problem.0)
    }

    /// The problem that a TOML file describes, in time proportional to its length.
    ///
    /// # Errors
    ///
    /// If a key is missing or unknown, a letter has two meanings or is not printable ASCII, or
    /// a cost is not a whole number from 1 to 2⁵³.
    ///
    /// ```
    /// let problem = gridrescue::judge::Problem::from_toml(
    ///     r#"
    ///     framing = "single"
    ///     sources = "S"
    ///     targets = "G"
    ///     walls = "X"
    ///     no-route = "stuck"
    ///     costs = { "." = 1, "~" = 5 }
    ///     "#,
    /// )?;
    /// assert_eq!(problem.letters().len(), 5);
    /// # Ok::<(), Box<gridrescue::SyntaxError>>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, Box<SyntaxError>> {
        problem_file::parse(text).map(|definition| Self(Arc::new(definition)))
    }

    /// How a file marks where its cases end.
    pub fn framing(&self) -> Framing {
        self.0.framing
    }

    /// What is asked of each case.
    pub fn rule(&self) -> Rule {
        self.0.rule
    }

    /// The line that a judge expects for a case without an answer.
    pub fn no_route(&self) -> &str {
        &self.0.no_route
    }

    /// The judge's limit on rows and on columns, if it has one.
    pub fn max_side(&self) -> Option<usize> {
        self.0.max_side
    }

    /// Whether a legal case may have several sources.
    pub fn many_sources(&self) -> bool {
        self.0.many_sources
    }

    /// The letters as the problem writes them: sources, targets, walls, then plain terrain.
    pub fn letters(&self) -> &[(char, Letter)] {
        &self.0.letters
    }

    pub(super) fn alphabet(&self, strict: bool) -> &Alphabet {
        if strict { &self.0.strict } else { &self.0.lenient }
    }
}

impl Default for Problem {
    fn default() -> Self {
        Self::built_in(BUILT_IN[0].0).expect("the name is from the list")
    }
}
