//! A crate's modules without their test code, and where each name in them is defined.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, Visibility};

/// The segments of a path. A module's has no `crate`.
pub type Name = Vec<String>;

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Code,
    ReExport,
}

pub struct Mention {
    pub name: Name,
    pub usage: Usage,
    pub file: PathBuf,
}

#[derive(Default)]
pub struct Module {
    pub mentions: Vec<Mention>,
    items: BTreeSet<String>,
    imports: Vec<(String, Name)>,
    globs: Vec<Name>,
}

pub struct Sources {
    pub modules: BTreeMap<Name, Module>,
}

/// A module, and the item in it unless the module itself is meant.
type Target = (Name, Option<String>);

impl Sources {
    pub fn load(read: &dyn Fn(&Path) -> Option<String>) -> Self {
        let mut sources = Self { modules: BTreeMap::new() };
        assert!(sources.add_file(read, &[], Path::new("src/lib.rs")), "there is no src/lib.rs");
        sources
    }

    fn add_file(
        &mut self,
        read: &dyn Fn(&Path) -> Option<String>,
        at: &[String],
        file: &Path,
    ) -> bool {
        let Some(text) = read(file) else { return false };
        let syntax = syn::parse_file(&text).unwrap_or_else(|error| panic!("{file:?}: {error}"));
        self.add_items(read, at, file, &syntax.items);
        true
    }

    fn add_items(
        &mut self,
        read: &dyn Fn(&Path) -> Option<String>,
        at: &[String],
        file: &Path,
        items: &[Item],
    ) {
        self.modules.entry(at.into()).or_default();
        for item in items {
            let Item::Mod(child) = item else {
                let module = self.modules.entry(at.into()).or_default();
                Collector { module, file, depth: 0 }.visit_item(item);
                continue;
            };
            if is_test_only(&child.attrs) {
                continue;
            }
            let name = [at, &[child.ident.to_string()]].concat();
            if let Some((_, items)) = &child.content {
                self.add_items(read, &name, file, items);
                continue;
            }
            let stem = Path::new("src").join(name.join("/"));
            let others = child.attrs.iter().filter_map(path_attribute);
            let files = [stem.with_extension("rs"), stem.join("mod.rs")].into_iter();
            let files = files.chain(others.map(|other| file.with_file_name(other)));
            let found = files.filter(|file| self.add_file(read, &name, file)).count();
            assert!(found > 0, "module {} has no file", name.join("::"));
        }
    }

    /// The module that defines the item, and the item. `None` for a module or another crate's item.
    pub fn definition(&self, from: &[String], name: &[String]) -> Option<(Name, String)> {
        let (module, item) = self.resolve(from, name, false, &mut Vec::new())?;
        Some((module, item?))
    }

    fn resolve(
        &self,
        from: &[String],
        name: &[String],
        wants_module: bool,
        open: &mut Vec<Target>,
    ) -> Option<Target> {
        let mut at = from.to_vec();
        for (index, segment) in name.iter().enumerate() {
            match segment.as_str() {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                "*" => return (!from.starts_with(&at)).then(|| (at, Some("*".into()))),
                _ => match self.look_up(&at, segment, wants_module || index + 1 < name.len(), open)
                {
                    Some((module, None)) => at = module,
                    Some(item) => return Some(item),
                    None if index == 0 || self.modules[&at].imports(segment) => return None,
                    // A macro made it.
                    None => return Some((at, Some(segment.clone()))),
                },
            }
        }
        Some((at, None))
    }

    /// `open` holds the look-ups under way, since globs may lead back to where they began.
    fn look_up(
        &self,
        at: &[String],
        word: &str,
        wants_module: bool,
        open: &mut Vec<Target>,
    ) -> Option<Target> {
        let (module, child) = (&self.modules[at], [at, &[word.into()]].concat());
        let child = self.modules.contains_key(&child).then_some((child, None));
        let this = (at.to_vec(), Some(word.to_owned()));
        if (wants_module && child.is_some()) || open.contains(&this) {
            return child;
        }
        open.push(this.clone());
        let imports = module.imports.iter().filter(|(alias, _)| alias == word);
        let mut found: Vec<Target> =
            imports.filter_map(|(_, name)| self.resolve(at, name, wants_module, open)).collect();
        found.extend(module.items.contains(word).then_some(this));
        found.extend(child);
        if found.is_empty() && !module.imports(word) {
            found.extend(module.globs.iter().find_map(|glob| {
                match self.resolve(at, glob, true, open)? {
                    (source, None) => self.look_up(&source, word, wants_module, open),
                    _ => None,
                }
            }));
        }
        open.pop();
        found.into_iter().min_by_key(|(_, item)| item.is_some() == wants_module)
    }
}

impl Module {
    fn imports(&self, word: &str) -> bool {
        self.imports.iter().any(|(alias, _)| alias == word)
    }
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.filter(|list| list.path.is_ident("cfg")).any(|list| {
        let condition = list.tokens.to_string().replace(' ', "");
        condition == "test"
            || ["all(test,", "any(test,"].iter().any(|start| condition.starts_with(start))
    })
}

/// The file of `#[path = ".."]`, also inside `cfg_attr`.
fn path_attribute(attribute: &Attribute) -> Option<String> {
    match &attribute.meta {
        syn::Meta::NameValue(pair) if pair.path.is_ident("path") => match &pair.value {
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(file), .. }) => Some(file.value()),
            _ => None,
        },
        syn::Meta::List(list) => {
            Some(list.tokens.to_string().split_once("path = \"")?.1.split('"').next()?.into())
        }
        _ => None,
    }
}

struct Collector<'a> {
    module: &'a mut Module,
    file: &'a Path,
    /// How many items enclose what is being visited.
    depth: usize,
}

impl Collector<'_> {
    fn mention(&mut self, name: Name, usage: Usage) {
        self.module.mentions.push(Mention { name, usage, file: self.file.into() });
    }

    fn define(&mut self, name: &syn::Ident) {
        if self.depth == 0 {
            self.module.items.insert(name.to_string());
        }
    }

    fn import(&mut self, tree: &UseTree, prefix: &[String], usage: Usage) {
        let with = |last: &dyn ToString| [prefix, &[last.to_string()]].concat();
        let (alias, name) = match tree {
            UseTree::Path(path) => return self.import(&path.tree, &with(&path.ident), usage),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(tree, prefix, usage));
            }
            UseTree::Glob(_) => {
                self.module.globs.push(prefix.into());
                return self.mention(with(&"*"), usage);
            }
            UseTree::Name(leaf) if leaf.ident == "self" => {
                (prefix[prefix.len() - 1].clone(), with(&leaf.ident))
            }
            UseTree::Name(leaf) => (leaf.ident.to_string(), with(&leaf.ident)),
            UseTree::Rename(leaf) => (leaf.rename.to_string(), with(&leaf.ident)),
        };
        self.module.imports.push((alias, name.clone()));
        self.mention(name, usage);
    }

    /// Finds the paths and the types in what `syn` leaves unparsed: macros and attributes.
    fn scan(&mut self, tokens: &TokenStream) {
        let (mut name, mut before) = (Name::new(), Vec::<String>::new());
        for token in tokens.clone() {
            let recent: Vec<&str> = before.iter().rev().take(3).map(String::as_str).collect();
            match (&token, &recent[..]) {
                (TokenTree::Group(group), _) => self.scan(&group.stream()),
                (TokenTree::Ident(word), [":", ":", ..]) => name.push(word.to_string()),
                (TokenTree::Ident(word), ["struct" | "enum" | "trait", ..]) => {
                    self.module.items.insert(word.to_string());
                }
                (TokenTree::Ident(word), _) if !matches!(recent[..], ["." | "$", ..]) => {
                    self.mention(std::mem::replace(&mut name, vec![word.to_string()]), Usage::Code);
                }
                _ => {}
            }
            before.push(if let TokenTree::Group(_) = token {
                "()".into()
            } else {
                token.to_string()
            });
        }
        self.mention(name, Usage::Code);
    }
}

impl Visit<'_> for Collector<'_> {
    fn visit_item(&mut self, item: &Item) {
        let is_shared = |visibility: &Visibility| !matches!(visibility, Visibility::Inherited);
        let (attributes, name) = match item {
            Item::Struct(it) => (&it.attrs, Some(&it.ident)),
            Item::Enum(it) => (&it.attrs, Some(&it.ident)),
            Item::Trait(it) => (&it.attrs, Some(&it.ident)),
            Item::Type(it) => (&it.attrs, Some(&it.ident)),
            Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
            Item::Const(it) => (&it.attrs, Some(&it.ident)),
            Item::Static(it) => (&it.attrs, Some(&it.ident)),
            Item::Macro(it) => (&it.attrs, it.ident.as_ref()),
            Item::Impl(it) => (&it.attrs, None),
            Item::Use(it) if !is_test_only(&it.attrs) => {
                let usage = if is_shared(&it.vis) { Usage::ReExport } else { Usage::Code };
                return self.import(&it.tree, &[], usage);
            }
            _ => return,
        };
        if !is_test_only(attributes) {
            name.into_iter().for_each(|name| self.define(name));
            self.depth += 1;
            visit::visit_item(self, item);
            self.depth -= 1;
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_test_only(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(path.segments.iter().map(|it| it.ident.to_string()).collect(), Usage::Code);
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.scan(&call.tokens);
    }

    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        self.scan(&list.tokens);
    }
}
