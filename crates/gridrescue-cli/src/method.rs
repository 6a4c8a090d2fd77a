//! `--method`, which solving, `route` and `field` take.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridrescue::Method;

#[derive(clap::Args)]
pub struct MethodArg {
    /// How to search; all methods give the same answers
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = parser())]
    pub method: Method,
}

fn parser() -> impl TypedValueParser<Value = Method> {
    let value = |method: &Method| {
        let value = PossibleValue::new(method.name());
        match method {
            Method::Dfs => value.help("Depth-first, pruned by the best time seen at each cell"),
            Method::Bfs => value.help("A plain queue, with a guard held back for one layer"),
            Method::Heap => value.alias("dijkstra").help("A priority queue (also: dijkstra)"),
            Method::Astar => value.help("A priority queue, aimed at the target"),
            _ => value.help("The tuned engine"),
        }
    };
    let names = PossibleValuesParser::new(Method::ALL.iter().map(value));
    names.map(|name| Method::from_name(&name).expect("it is one of the names"))
}
