//! Follows references into the other files of a Godot project, reading each file once.

use std::collections::HashMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bungalow_core::level::quoted;

use super::syntax::{self, Section, Value};
use crate::files::{SideFiles, folder_of, has_extension, resolve};
use crate::import::project::{Budget, Folder, not_found};
use crate::{Problem, Result};

/// A scene's or a resource's file.
pub(super) struct Document {
    pub(super) path: PathBuf,
    pub(super) is_godot_3: bool,
    pub(super) sections: Vec<Section>,
    uid: String,
    /// The index in `sections` of each `ext_resource`, by its id.
    external: HashMap<String, usize>,
    /// The index in `sections` of each `sub_resource`, by its id.
    internal: HashMap<String, usize>,
}

impl Document {
    pub(super) fn parse(text: &str, path: &Path) -> Result<Arc<Self>> {
        let sections = syntax::parse(text)?;
        let header = sections.first().filter(|it| it.tag.starts_with("gd_"));
        let header = header.ok_or_else(|| Problem::new("it is not a file of Godot's", ""))?;
        let is_godot_3 = match header.attribute("format").number() {
            Some(2.0) => true,
            None | Some(3.0 | 4.0) => false,
            Some(format) => {
                let message =
                    format!("its format is {format}, and only those of Godot 3 and 4 are read");
                return Err(Problem::new(message, "save it in Godot 3 or 4"));
            }
        };
        let ids = |tag: &str| {
            let tagged = sections.iter().enumerate().filter(|(_, section)| section.tag == tag);
            tagged.map(|(index, section)| (section.attribute("id").id(), index)).collect()
        };
        let (external, internal) = (ids("ext_resource"), ids("sub_resource"));
        let (path, uid) = (path.to_owned(), header.attribute("uid").text().to_owned());
        Ok(Arc::new(Self { path, is_godot_3, sections, uid, external, internal }))
    }

    /// The `ext_resource` section that a value of this file refers to.
    pub(super) fn link(&self, value: &Value) -> Option<&Section> {
        let Value::External(id) = value else { return None };
        self.external.get(id).map(|&index| &self.sections[index])
    }

    pub(super) fn name(&self) -> String {
        quoted(&self.path.file_name().unwrap_or_default().to_string_lossy())
    }
}

/// A section, with the file whose ids its values use.
#[derive(Clone)]
pub(super) struct SectionRef {
    pub(super) file: Arc<Document>,
    pub(super) index: usize,
}

impl Deref for SectionRef {
    type Target = Section;

    fn deref(&self) -> &Section {
        &self.file.sections[self.index]
    }
}

impl SectionRef {
    /// A resource's class. For the main resource of a file, it comes from the file's header.
    pub(super) fn class(&self) -> &str {
        let section = if self.tag == "resource" { &self.file.sections[0] } else { self };
        section.attribute("type").text()
    }
}

pub(super) struct Loader<'a> {
    folder: Folder<'a>,
    has_project: bool,
    documents: HashMap<PathBuf, Option<Arc<Document>>>,
    pub(super) budget: Budget,
}

impl<'a> Loader<'a> {
    pub(super) fn new(files: &'a mut SideFiles) -> Self {
        let own = files.folder();
        let root = own.ancestors().find(|it| files.first_line(&it.join("project.godot")).is_some());
        Self {
            has_project: root.is_some(),
            folder: Folder::new(files, root.unwrap_or(&own).to_owned()),
            documents: HashMap::new(),
            budget: Budget::default(),
        }
    }

    /// The resource that `value` in `file` refers to, or `None` if it is not a reference. `what`
    /// names its kind in errors.
    pub(super) fn resource(
        &mut self,
        what: &str,
        file: &Arc<Document>,
        value: &Value,
    ) -> Result<Option<SectionRef>> {
        let (file, index) = match value {
            Value::Internal(id) => (Arc::clone(file), file.internal.get(id).copied()),
            Value::External(_) => {
                let other = self.document(what, file, value)?;
                let last = other.sections.len() - 1;
                (Arc::clone(&other), (other.sections[last].tag == "resource").then_some(last))
            }
            _ => return Ok(None),
        };
        let index = index.ok_or_else(|| undefined(what, &file))?;
        Ok(Some(SectionRef { file, index }))
    }

    /// Loads the file that `value` in `file` refers to. If its uid and its path disagree, the uid
    /// wins.
    pub(super) fn document(
        &mut self,
        what: &str,
        file: &Document,
        value: &Value,
    ) -> Result<Arc<Document>> {
        let link = file.link(value).ok_or_else(|| undefined(what, file))?;
        let (name, uid) = (link.attribute("path").text(), link.attribute("uid").text());
        self.budget.spend(name.len() + uid.len())?;
        let uid = if name.starts_with("uid://") { name } else { uid };
        let mut found = None;
        if uid != name {
            refuse_unless_text(what, name)?;
            found = self.load(what, self.path_from(file, name))?;
        }
        if !uid.is_empty()
            && found.as_ref().is_none_or(|it| it.uid != uid)
            && let Some(path) = self.path_of(uid)?
        {
            found = self.load(what, path)?;
        }
        let help = if self.has_project {
            "put it back, or mend the scene's dependencies in Godot"
        } else {
            "open the scene where it lies in its project, below project.godot"
        };
        found.ok_or_else(|| not_found(what, name, help))
    }

    fn path_from(&self, file: &Document, name: &str) -> PathBuf {
        match name.strip_prefix("res://") {
            Some(name) => resolve(&self.folder.root, name.trim_start_matches('/')),
            None => resolve(folder_of(&file.path), name),
        }
    }

    /// The defaults of the variables that a script exports. A script that can't be read has none,
    /// so that the level still opens.
    pub(super) fn defaults(
        &mut self,
        file: &Document,
        script: &Value,
    ) -> Arc<Vec<(String, Value)>> {
        let name = file.link(script).map_or("", |link| link.attribute("path").text());
        let path = self.path_from(file, name);
        let parse = |code: &str| Ok(Arc::new(code.lines().filter_map(syntax::export).collect()));
        let read = has_extension(&path, &["gd"]).then(|| self.folder.read("script", &path, parse));
        read.and_then(|it| it.ok()?).unwrap_or_default()
    }

    fn load(&mut self, what: &str, path: PathBuf) -> Result<Option<Arc<Document>>> {
        if let Some(known) = self.documents.get(&path) {
            return Ok(known.clone());
        }
        let document = self.folder.read(what, &path, |text| Document::parse(text, &path))?;
        self.documents.insert(path, document.clone());
        Ok(document)
    }

    /// Replaces the uid of a scene or a resource by that file's `res://` path. Any other text is
    /// returned unchanged.
    pub(super) fn without_uid(&mut self, text: &str) -> Result<String> {
        let path = if text.starts_with("uid://") { self.path_of(text)? } else { None };
        Ok(match path.as_ref().and_then(|path| path.strip_prefix(&self.folder.root).ok()) {
            Some(path) => format!("res://{}", path.to_string_lossy().replace('\\', "/")),
            None => text.to_owned(),
        })
    }

    fn path_of(&mut self, uid: &str) -> Result<Option<PathBuf>> {
        if !self.has_project {
            return Ok(None);
        }
        let Folder { files, root, .. } = &mut self.folder;
        Ok(files
            .cached(root, |files| Self::find_uids(files, root).map(Arc::new))?
            .get(uid)
            .cloned())
    }

    /// Maps each uid to its file, from the first line of every scene and resource that Godot would
    /// see.
    fn find_uids(files: &SideFiles, root: &Path) -> Result<HashMap<String, PathBuf>> {
        let is_apart = |it: &PathBuf| it.ends_with(".gdignore") || it.ends_with("project.godot");
        let help = "put a .gdignore in the folders that the project does not use";
        let paths = files.walk(root, |_, inside| inside.iter().any(is_apart), help)?;
        let with_uid = |path: PathBuf| {
            let header = syntax::parse(&files.first_line(&path)?).ok()?;
            Some((header.first()?.attribute("uid").id(), path))
        };
        Ok(paths.into_iter().rev().filter(|path| is_text(path)).filter_map(with_uid).collect())
    }
}

fn is_text(path: &Path) -> bool {
    has_extension(path, &["tscn", "tres", "escn"])
}

fn refuse_unless_text(what: &str, name: &str) -> Result<()> {
    let (is, help) = match name.rsplit('.').next() {
        _ if is_text(Path::new(name)) => return Ok(()),
        Some("scn" | "res") => ("is binary", "save it in Godot as .tscn or .tres"),
        Some("tmx" | "tmj" | "ldtk") => ("is imported by a plugin", "open that file itself"),
        _ => ("is imported by Godot", "save it in Godot as .tscn or .tres, and use that"),
    };
    Err(Problem::new(format!("the {what} {} {is}, and is not read", quoted(name)), help))
}

fn undefined(what: &str, file: &Document) -> Problem {
    let message = format!("{} lacks a {what} that is referred to", file.name());
    Problem::new(message, "open it in Godot, and save it again")
}
