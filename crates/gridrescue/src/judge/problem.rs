//! A judge problem, with the tables that its reader and its searches look things up in.

use std::sync::Arc;

use super::alphabet::Alphabet;
use super::input_form::CellForm;
use super::legend::Letter;
use super::spec::{Framing, Goal, Rule, Spec, Start};
use super::{built_in, problem_file};
use crate::search::band;
use crate::syntax::SyntaxError;

/// The input, the question and the limits of a judge problem. The default is *Rescue*.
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
pub struct Problem(Arc<Tables>);

#[derive(Clone, Debug)]
struct Tables {
    spec: Spec,
    rule: Rule,
    letters: Vec<(char, Letter)>,
    /// The letters as written.
    strict: Alphabet,
    /// Those, and their other cases.
    lenient: Alphabet,
    fits_bits: bool,
    has_plain_lettered_ends: bool,
}

impl Problem {
    /// The problem of this name, in either case, if it is one of
    /// [`built_in_names`](Self::built_in_names).
    pub fn built_in(name: &str) -> Option<Self> {
        let text = Self::built_in_file(name)?;
        Some(Self::from_toml(text).expect("the built-in problems are tested"))
    }

    /// The TOML file of a built-in problem, to start another from.
    ///
    /// ```
    /// use gridrescue::judge::Problem;
    ///
    /// let file = Problem::built_in_file("poj-2312").unwrap().replace("B = 2", "B = 9");
    /// assert_eq!(Problem::from_toml(&file)?.title(), "Battle City");
    /// # Ok::<(), Box<gridrescue::SyntaxError>>(())
    /// ```
    pub fn built_in_file(name: &str) -> Option<&'static str> {
        let found = built_in::FILES.iter().find(|problem| problem.0.eq_ignore_ascii_case(name));
        found.map(|problem| problem.1)
    }

    /// The names of the built-in problems, the default first.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        built_in::FILES.iter().map(|problem| problem.0)
    }

    /// The problem that a TOML file describes, in time proportional to its length.
    ///
    /// # Errors
    ///
    /// If a key is missing or unknown, two keys contradict each other, a letter has two meanings
    /// or is not printable ASCII, or a cost is not a whole number from 0 to 2⁵³.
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
        let spec = problem_file::parse(text)?;
        let rule = spec.rule();
        let letters =
            spec.legend.iter().map(|symbol| (symbol.byte.into(), symbol.meaning)).collect();
        let strict = Alphabet::new(&spec.legend);
        let lenient = match spec.input.cells {
            CellForm::Letters | CellForm::Chars => Alphabet::with_other_cases(&spec.legend),
            _ => Alphabet::new(&spec.legend),
        };
        let is_plain = rule == Rule::Nearest && spec.has_plain_moves() && !spec.has_floors();
        let fits_bits = is_plain
            && spec.goal.is_cell()
            && [&strict, &lenient].iter().all(|alphabet| alphabet.groups.is_some())
            && spec.costs().all(|cost| matches!(cost, 1 | 2));
        let has_plain_lettered_ends =
            is_plain && (spec.start, spec.goal) == (Start::Letter, Goal::Letter);
        Ok(Self(Arc::new(Tables {
            spec,
            rule,
            letters,
            strict,
            lenient,
            fits_bits,
            has_plain_lettered_ends,
        })))
    }

    /// The same problem, whose cases tell apart two letters with one meaning. They may be slower to solve.
    #[must_use]
    pub fn keeping_letters(&self) -> Self {
        Self(Arc::new(Tables { fits_bits: false, ..Tables::clone(&self.0) }))
    }

    /// What the judge calls the problem; empty if its file does not say.
    pub fn title(&self) -> &str {
        &self.0.spec.title
    }

    /// How a file marks where its cases end.
    pub fn framing(&self) -> Framing {
        self.0.spec.framing
    }

    /// What is asked of each case.
    pub fn rule(&self) -> Rule {
        self.0.rule
    }

    /// The line that a judge expects for a case without an answer. If the problem's file has the key
    /// `output`, a `{case}` in it stands for the number of the case.
    pub fn no_route(&self) -> &str {
        &self.0.spec.no_route
    }

    /// The judge's limit on rows and on columns, if it has one.
    pub fn max_side(&self) -> Option<usize> {
        Some(*self.0.spec.promises.sides.end()).filter(|&side| side != usize::MAX)
    }

    /// Whether a legal case may have several sources.
    pub fn many_sources(&self) -> bool {
        *self.0.spec.promises.sources.end() > 1
    }

    /// The letters as the problem writes them: sources, targets, hazards, walls, then plain
    /// terrain. Where cells are numbers, a digit stands for itself, `-` for -1, and a spare letter
    /// for any other.
    pub fn letters(&self) -> &[(char, Letter)] {
        &self.0.letters
    }

    /// All that its file says.
    #[inline]
    pub fn spec(&self) -> &Spec {
        &self.0.spec
    }

    pub(super) fn alphabet(&self, strict: bool) -> &Alphabet {
        if strict { &self.0.strict } else { &self.0.lenient }
    }

    /// Whether bit-parallel BFS can answer its cases.
    pub(super) fn fits_bits(&self) -> bool {
        self.0.fits_bits
    }

    /// Whether it only asks for the cost from a source's letter to a target's, with four moves.
    pub(super) fn has_plain_lettered_ends(&self) -> bool {
        self.0.has_plain_lettered_ends
    }

    pub(super) fn fits_band(&self, rows: usize, cols: usize) -> bool {
        band::fits(rows, cols, self.0.lenient.max_cost) && self.0.has_plain_lettered_ends
    }

    /// Whether this is a clone of `other`.
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Default for Problem {
    fn default() -> Self {
        Self::built_in(built_in::FILES[0].0).expect("the name is from the list")
    }
}
