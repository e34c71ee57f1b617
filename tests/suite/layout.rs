//! The shape of `src/`: no circles of imports, and a core that needs no operating system.

mod sources;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use sources::{Name, Sources, Usage};

const OUTSIDE_THE_CORE: [&str; 5] = ["app", "cli", "host", "api", "worker"];
/// Stands for what a parent defines itself, among its children.
const OWN_ITEMS: &str = "(its own items)";

/// For each sibling, those that it imports, with an example.
type Imports = BTreeMap<String, BTreeMap<String, String>>;

fn project() -> Sources {
    Sources::load(&|file| std::fs::read_to_string(file).ok())
}

fn imports_by_parent(sources: &Sources) -> BTreeMap<Name, Imports> {
    let mut parents = BTreeMap::<Name, Imports>::new();
    for (user, module) in &sources.modules {
        for mention in &module.mentions {
            let Some((owner, item)) = sources.definition(user, &mention.name) else { continue };
            if owner == *user || (mention.usage == Usage::ReExport && owner.starts_with(user)) {
                continue;
            }
            let shared = user.iter().zip(&owner).take_while(|(a, b)| a == b).count();
            let sibling = |name: &Name| name.get(shared).map_or(OWN_ITEMS.into(), String::clone);
            let example = format!("{} uses {}::{item}", mention.file.display(), owner.join("::"));
            let imports = parents.entry(user[..shared].into()).or_default();
            imports.entry(sibling(user)).or_default().entry(sibling(&owner)).or_insert(example);
        }
    }
    parents
}

fn shortest_way<'a>(imports: &'a Imports, from: &'a str, to: &str) -> Option<Vec<&'a str>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![from]]), BTreeSet::from([from]));
    while let Some(way) = ways.pop_front() {
        let last = way[way.len() - 1];
        if last == to {
            return Some(way);
        }
        let next = imports.get(last).into_iter().flat_map(BTreeMap::keys);
        ways.extend(next.filter(|it| seen.insert(it)).map(|it| [&way[..], &[it]].concat()));
    }
    None
}

/// The shortest circle through each import that is part of one.
fn circles(sources: &Sources) -> BTreeSet<String> {
    let mut circles = BTreeSet::new();
    for (parent, imports) in &imports_by_parent(sources) {
        for (from, targets) in imports {
            for mut circle in targets.keys().filter_map(|to| shortest_way(imports, to, from)) {
                let first = (0..circle.len()).min_by_key(|&index| circle[index]).unwrap();
                circle.rotate_left(first);
                circle.push(circle[0]);
                let steps = circle.windows(2).map(|step| &*imports[step[0]][step[1]]);
                let steps = steps.collect::<Vec<_>>().join("\n    ");
                circles.insert(format!(
                    "in src/{}: {}\n    {steps}",
                    parent.join("/"),
                    circle.join(" -> ")
                ));
            }
        }
    }
    circles
}

fn needs_a_system(name: &[String]) -> bool {
    let words: Vec<&str> = name.iter().map(String::as_str).collect();
    let anywhere = ["stdin", "stdout", "Stdin", "Stdout", "SystemTime", "thread_local"];
    matches!(
        words[..],
        ["Instant", _, ..]
            | [.., "time", "Instant"]
            | [_, "time", "Instant", ..]
            | ["std", "fs" | "thread" | "process" | "env", ..]
            | ["clap" | "rayon" | "tempfile" | "directories", _, ..]
    ) || words.iter().any(|word| anywhere.contains(word))
}

fn system_calls_in_the_core(sources: &Sources) -> BTreeSet<String> {
    let is_core = |name: &Name| name.first().is_some_and(|top| !OUTSIDE_THE_CORE.contains(&&**top));
    let core = sources.modules.iter().filter(|(name, _)| is_core(name));
    core.flat_map(|(_, module)| &module.mentions)
        .filter(|mention| needs_a_system(&mention.name))
        .map(|mention| format!("{} names {}", mention.file.display(), mention.name.join("::")))
        .collect()
}

fn assert_none(faults: BTreeSet<String>) {
    assert!(faults.is_empty(), "\n{}", Vec::from_iter(faults).join("\n"));
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    assert_none(circles(&project()));
}

#[test]
fn the_core_needs_no_operating_system() {
    assert_none(system_calls_in_the_core(&project()));
}

/// A crate of `lib.rs`, `a.rs` and `b.rs`.
fn sample(lib: &str, a: &str, b: &str) -> Sources {
    let files =
        [("src/lib.rs", &*format!("mod a; mod b; {lib}")), ("src/a.rs", a), ("src/b.rs", b)];
    Sources::load(&|file| Some(files.iter().find(|it| Path::new(it.0) == file)?.1.into()))
}

#[test]
fn the_check_finds_circles_however_they_are_spelled() {
    let a = "use crate::b::B; pub struct A(B);";
    for (lib, b) in [
        ("", "pub struct B(super::a::A);"),
        ("pub use a::A;", "use crate::A; pub struct B;"),
        ("pub use a::A as C;", "pub struct B; fn f() { vec![crate::C::new()]; }"),
        ("pub use a::*;", "use super::*; pub struct B(A);"),
    ] {
        let circle = "in src/: a -> b -> a\n    src/a.rs uses b::B\n    src/b.rs uses a::A";
        assert_eq!(circles(&sample(lib, a, b)), [circle.into()].into(), "{b}");
    }
    let through_the_parent = sample("struct P(a::A);", a, "pub struct B(super::P);");
    assert!(circles(&through_the_parent).first().unwrap().contains("items) -> a -> b -> (its"));
    let tested = "pub struct B(super::P); #[cfg(test)] mod tests { use crate::a::A; }";
    assert_none(circles(&sample("pub use a::A; struct P;", a, tested)));
}

#[test]
fn the_check_finds_a_system_call() {
    let sources = sample("", "use std::{fmt, fs};", "");
    assert_eq!(system_calls_in_the_core(&sources), ["src/a.rs names std::fs".into()].into());
}
