//! `script-dependency-undeclared`: imports held against what the script or its skill declares.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::packages;
use crate::catalog::Rule;
use crate::diagnostic::Diagnostic;
use crate::files::SKILL_FILE;
use crate::rules;
use crate::skill::bundle::{Bundle, Script};
use crate::skill::pep723::Block;
use crate::skill::python;
use crate::text::{
    code, {self},
};

const MANIFESTS: [&str; 6] =
    ["requirements.txt", "pyproject.toml", "setup.py", "environment.yml", "Pipfile", "README.md"];

/// What a skill says of its Python packages outside its scripts' blocks. Each part is worked out when first asked.
pub struct Declarations<'a> {
    bundle: &'a Bundle<'a>,
    local_modules: OnceCell<HashSet<String>>,
    prose: OnceCell<String>,
}

impl<'a> Declarations<'a> {
    pub fn of(bundle: &'a Bundle<'a>) -> Self {
        Self { bundle, local_modules: OnceCell::new(), prose: OnceCell::new() }
    }

    fn is_third_party(&self, module: &str) -> bool {
        let local = || {
            let mut names = HashSet::new();
            self.bundle.skill.listing.each_folder(Path::new(""), &mut |_, folder| {
                let modules = folder.entries.iter().filter_map(|entry| {
                    entry.name.to_str().and_then(|name| name.strip_suffix(".py").or(entry.is_folder().then_some(name)))
                });
                names.extend(modules.map(str::to_owned));
            });
            names
        };
        !packages::is_standard(module) && !self.local_modules.get_or_init(local).contains(module)
    }

    /// Whether the skill's text, or a manifest in it or in its project, names the module's package.
    fn mentions(&self, module: &str) -> bool {
        let gather = || {
            let (skill, files) = (self.bundle.skill, self.bundle.files);
            let mut texts: Vec<_> = self
                .bundle
                .pages
                .iter()
                .filter(|page| !page.is_sample || page.path == skill.file)
                .map(|page| page.text.to_string())
                .collect();
            skill.listing.each_folder(&skill.folder, &mut |path, folder| {
                let manifests = folder.entries.iter().filter(|entry| {
                    entry
                        .name
                        .to_str()
                        .is_some_and(|name| MANIFESTS.contains(&name) || name.starts_with("requirements"))
                });
                texts.extend(manifests.filter_map(|entry| files.text(&path.join(&entry.name))));
            });
            let installers = self.bundle.scripts.iter().flat_map(|script| {
                text::find_all(&script.text, " install ").map(|at| text::around(&script.text, &(at..at)).1)
            });
            texts.extend(installers.map(str::to_owned));
            let top = skill.site().root.as_ref().map(|root| &*root.project).or(skill.context.package.as_deref());
            texts.extend(
                top.into_iter()
                    .flat_map(|top| MANIFESTS.map(|name| top.join(name)))
                    .filter_map(|path| files.text(&path)),
            );
            packages::normalize(&texts.join("\n"))
        };
        packages::providers(module).any(|name| has_name(self.prose.get_or_init(gather), &name))
    }

    /// Whether a module may be the project's own.
    fn is_in_project(&self, module: &str) -> bool {
        let holds = |folder: &Path| {
            [module.to_owned(), format!("{module}.py"), format!("src/{module}")]
                .iter()
                .any(|name| folder.join(name).exists() && !folder.join(name).join(SKILL_FILE).exists())
        };
        self.bundle.skill.folder.ancestors().skip(1).take(3).any(holds)
    }

    /// The packages that a script needs, if each of them is known for certain.
    pub fn packages_for(&self, script: &Script) -> Option<Vec<&'static str>> {
        if python::possible_modules(&script.text).all(packages::is_standard) {
            return Some(Vec::new());
        }
        let imports = python::imports(&script.text).ok().filter(|imports| !imports.is_empty())?;
        let needed = imports.iter().filter(|import| !packages::is_standard(&import.module));
        let known = needed.map(|import| {
            packages::known_package(&import.module)
                .filter(|_| !import.is_guarded && self.is_third_party(&import.module))
        });
        Some(known.collect::<Option<BTreeSet<_>>>()?.into_iter().collect())
    }
}

fn has_name(prose: &str, name: &str) -> bool {
    text::find_all(prose, name).any(|at| {
        !prose[..at].ends_with(char::is_alphanumeric) && !prose[at + name.len()..].starts_with(char::is_alphabetic)
    })
}

pub fn check(script: &Script, block: Option<&Block>, declarations: &Declarations) -> Vec<Diagnostic> {
    if script.is_test() || block.is_some_and(|block| !block.faults.is_empty()) {
        return Vec::new();
    }
    let possible: BTreeSet<_> = python::possible_modules(&script.text)
        .filter(|module| declarations.is_third_party(module))
        .take(1_000)
        .collect();
    // A package that is not known may provide any module that is not known.
    let is_spare = |package: &String| {
        !packages::is_known(package) && !possible.iter().any(|other| packages::provides(package, other))
    };
    let has_spare = std::cell::LazyCell::new(|| block.is_some_and(|block| block.dependencies.iter().any(is_spare)));
    let is_declared = |module: &str| match block {
        Some(block) => {
            block.dependencies.iter().any(|package| packages::provides(package, module))
                || (packages::known_package(module).is_none() && *has_spare)
        }
        None => declarations.mentions(module) || is_in_own_notes(script, module),
    };
    let may_be_local = |module: &str| {
        packages::known_package(module).is_none()
            && (script.text.contains("sys.path") || declarations.is_in_project(module))
    };
    let mut suspects: BTreeSet<_> =
        possible.iter().copied().filter(|module| !is_declared(module) && !may_be_local(module)).collect();
    if suspects.is_empty() {
        return Vec::new();
    }
    let imports = match python::imports(&script.text) {
        Ok(imports) => imports,
        Err(limit) => return vec![rules::limit_exceeded(limit.0)],
    };
    for import in imports.iter().filter(|import| import.is_guarded) {
        suspects.remove(&*import.module);
    }
    let report = |import: &python::Import| {
        let package = packages::known_package(&import.module).unwrap_or(&import.module);
        let (lack, help) = match block {
            Some(_) => ("the `script` block does not list it", format!("add \"{package}\" to `dependencies`")),
            None => (
                "nothing in the skill says to install it",
                format!("declare \"{package}\" in a `# /// script` block, or name it in `SKILL.md`"),
            ),
        };
        Diagnostic::new(
            Rule::ScriptDependencyUndeclared,
            format!("{} is imported, but {lack}", code(&import.module)),
            help,
        )
        .at(import.span.clone(), "not in the standard library")
    };
    imports.iter().filter(|import| suspects.remove(&*import.module)).map(report).collect()
}

/// Whether the comments or docstring above the first import say that the package is needed.
fn is_in_own_notes(script: &Script, module: &str) -> bool {
    let top: Vec<_> = script
        .text
        .lines()
        .take(60)
        .take_while(|line| !line.starts_with("import ") && !line.starts_with("from "))
        .collect();
    let notes = packages::normalize(&top.join("\n"));
    text::has_word(&notes, "requires requirements required dependencies depends needs")
        && packages::providers(module).any(|name| has_name(&notes, &name))
}
