//! What LeetCode puts round a `class Solution`: its imports, and a loop that reads the arguments of each case,
//! calls the method, and prints the result. What the solution itself prints goes to standard error.

use gridrescue::judge::{CellForm, Item, Problem, Spec};

/// The built-in problem whose method the class in `source` has.
pub fn problem_of(source: &str) -> Option<&'static str> {
    Problem::built_in_names()
        .find(|name| Problem::built_in(name).is_some_and(|it| is_for(it.spec(), source)))
}

pub fn is_for(spec: &Spec, source: &str) -> bool {
    Function::of(spec, source).is_some_and(|it| source.contains(&format!(" {}(", it.name)))
}

pub struct Function<'a> {
    name: &'a str,
    /// For each argument, the drivers' method that reads it.
    arguments: Vec<&'static str>,
}

impl<'a> Function<'a> {
    /// The method that the problem calls, if the `source` has a class for it.
    pub fn of(spec: &'a Spec, source: &str) -> Option<Self> {
        let words = Vec::from_iter(
            source.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty()),
        );
        let has_class = words.windows(2).any(|it| matches!(it, ["class" | "struct", "Solution"]));
        let name = spec.input.function.as_deref().filter(|_| has_class)?;
        let mut arguments = Vec::from_iter(
            spec.input
                .lines
                .iter()
                .map(|line| if line[0] == Item::Budget { "number" } else { "numbers" }),
        );
        let rows = match spec.input.cells {
            CellForm::Numbers => "number_rows",
            CellForm::Chars => "char_rows",
            _ => "strings",
        };
        arguments.insert(spec.input.lines_before_rows, rows);
        Some(Self { name, arguments })
    }

    /// A program that runs the `source`, which messages then call `file`.
    pub fn python(&self, source: &str, file: &str) -> String {
        let hex = |text: &str| String::from_iter(text.bytes().map(|byte| format!("{byte:02x}")));
        let call = format!(
            "run({:?}, {}, {:?}, {:?})\n",
            self.name,
            self.arguments.len(),
            hex(source),
            hex(file)
        );
        format!("{}\n{call}", include_str!("../drivers/leetcode.py"))
    }

    /// What goes before the source, as a header; and what goes after it.
    pub fn cpp(&self) -> [String; 2] {
        let each = |form: fn(usize, &str) -> String, gap| {
            Vec::from_iter(self.arguments.iter().enumerate().map(|(at, kind)| form(at, kind)))
                .join(gap)
        };
        let main = format!(
            "\n#undef main\nint main() {{ driver::Lines in; while (in.has_more()) {{ {} in.answer(Solution().{}({})); }} }}\n",
            each(|at, kind| format!("auto argument{at} = in.{kind}();"), " "),
            self.name,
            each(|at, _| format!("argument{at}"), ", "),
        );
        [include_str!("../drivers/leetcode.h").into(), main]
    }

    /// The source with its imports on its first line; and the class `LeetCodeDriver`, which has `main`.
    pub fn java(&self, source: &str) -> [String; 2] {
        const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";
        let call = format!(
            "{}({})",
            self.name,
            Vec::from_iter(self.arguments.iter().map(|kind| format!("{kind}()"))).join(", ")
        );
        let mut driver = include_str!("../drivers/LeetCodeDriver.java").replace("CALL", &call);
        if !source.contains("class Pair") && !source.contains("record Pair") {
            driver += "class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> { Pair(K key, V value) { super(key, value); } }\n";
        }
        [IMPORTS.to_owned() + &source.replace("import javafx.util.Pair;", ""), driver]
    }
}
