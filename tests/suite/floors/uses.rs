//! Reads from the source which file uses which. Comments and what is only for tests don't count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// The parts of a path such as `crate::grid::Cell`.
type Names = Vec<String>;

#[derive(Default)]
struct Module {
    children: Vec<String>,
    /// What each name stands for that a `use` brings in.
    imports: BTreeMap<String, Names>,
    /// Every path in its code, but for those that it only re-exports.
    paths: BTreeSet<Names>,
}

/// Each file's module, by its path from the root. The library and the program share the root.
pub(super) struct Modules(BTreeMap<Names, Module>);

impl Modules {
    pub(super) fn read(source: &Path) -> Self {
        let (mut modules, mut waiting) = (BTreeMap::new(), vec![Names::new()]);
        while let Some(names) = waiting.pop() {
            let path = source.join(names.join("/"));
            let files = if names.is_empty() {
                [path.join("lib.rs"), path.join("main.rs")]
            } else {
                [path.join("mod.rs"), path.with_extension("rs")]
            };
            let texts: Vec<_> = files.iter().flat_map(fs::read_to_string).collect();
            assert!(!texts.is_empty(), "{} has no file", path.display());
            let mut module = Module::default();
            module.scan(texts.concat().parse().unwrap());
            waiting.extend(module.children.iter().map(|child| extended(&names, child)));
            modules.insert(names, module);
        }
        Self(modules)
    }

    /// Each module with each that it uses.
    pub(super) fn uses(&self) -> impl Iterator<Item = (Names, Names)> {
        self.0.iter().flat_map(move |(user, module)| {
            module.paths.iter().map(move |path| (user.clone(), self.home(user, path)))
        })
    }

    /// The module that defines what a path means in another. For what is not ours, that other.
    fn home(&self, from: &[String], path: &[String]) -> Names {
        let mut at = from.to_vec();
        for (index, name) in path.iter().enumerate() {
            let module = &self.0[&at];
            match name.as_str() {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                _ if module.children.contains(name) => at.push(name.clone()),
                _ => {
                    let import = module.imports.get(name).filter(|import| import[0] != *name);
                    let Some(import) = import else { break };
                    return self.home(&at, &[import, &path[index + 1..]].concat());
                }
            }
        }
        at
    }
}

impl Module {
    fn scan(&mut self, stream: TokenStream) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            rest = self.scan_next(rest);
        }
    }

    /// Takes in what the tokens begin with, and returns those after it.
    fn scan_next<'a>(&mut self, tokens: &'a [TokenTree]) -> &'a [TokenTree] {
        use TokenTree::{Group, Ident};
        match tokens {
            [hash, Group(attribute), rest @ ..] if is(hash, "#") && is_for_tests(attribute) => {
                let ends_item = |token: &TokenTree| is(token, ";") || braces(token).is_some();
                rest.iter().position(ends_item).map_or(&[], |end| &rest[end + 1..])
            }
            [word, Ident(name), end, rest @ ..] if is(word, "mod") && is(end, ";") => {
                self.children.push(name.to_string());
                rest
            }
            [public, word, rest @ ..] | [public, Group(_), word, rest @ ..]
                if is(public, "pub") && is(word, "use") =>
            {
                let (paths, rest) = tree(&[], rest);
                self.imports.extend(paths);
                rest
            }
            [word, rest @ ..] if is(word, "use") => {
                let (paths, rest) = tree(&[], rest);
                self.paths.extend(paths.iter().map(|(_, path)| path.clone()));
                self.imports.extend(paths);
                rest
            }
            // `pub(in crate::tui)` uses nothing.
            [public, Group(_), rest @ ..] if is(public, "pub") => rest,
            [Ident(_), ..] => {
                let (paths, rest) = tree(&[], tokens);
                // Alone, a small word is a variable or a field, even if a module is called so too.
                let is_path = |path: &Names| path.len() > 1 || !self.children.contains(&path[0]);
                let paths: Vec<_> = paths.into_iter().map(|it| it.1).filter(is_path).collect();
                self.paths.extend(paths);
                rest
            }
            [Group(group), rest @ ..] => {
                self.scan(group.stream());
                rest
            }
            _ => &tokens[1..],
        }
    }
}

/// The paths in `a::{b, c::D as E}`, each with the name that it goes by; and the tokens after it.
fn tree<'a>(prefix: &[String], tokens: &'a [TokenTree]) -> (Vec<(String, Names)>, &'a [TokenTree]) {
    match tokens {
        [TokenTree::Ident(name), rest @ ..] => {
            let is_own = name == "self" && !prefix.is_empty();
            let path = if is_own { prefix.to_vec() } else { extended(prefix, &name.to_string()) };
            match rest {
                [a, b, rest @ ..] if is(a, ":") && is(b, ":") => tree(&path, rest),
                [word, alias, ..] if is(word, "as") => {
                    (vec![(alias.to_string(), path)], &rest[1..])
                }
                _ => (vec![(path[path.len() - 1].clone(), path)], rest),
            }
        }
        [first, rest @ ..] if let Some(inner) = braces(first) => {
            let branches = inner.split(|token| is(token, ",")).filter(|branch| !branch.is_empty());
            (branches.flat_map(|branch| tree(prefix, branch).0).collect(), rest)
        }
        _ if prefix.is_empty() => (Vec::new(), tokens),
        _ => (vec![("*".to_owned(), prefix.to_vec())], tokens),
    }
}

fn extended(names: &[String], name: &str) -> Names {
    [names, &[name.to_owned()]].concat()
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn braces(token: &TokenTree) -> Option<Vec<TokenTree>> {
    let TokenTree::Group(group) = token else { return None };
    (group.delimiter() == Delimiter::Brace).then(|| group.stream().into_iter().collect())
}

fn is_for_tests(attribute: &Group) -> bool {
    let text = attribute.stream().to_string().replace(' ', "");
    text == "cfg(test)" || text.starts_with("cfg(all(test,")
}
