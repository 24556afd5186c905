//! How a skill's text tells the model to run each of its scripts.

use std::collections::{BTreeSet, HashMap};

use super::bundle::Bundle;
use super::page::Page;
use super::reference;
use super::script::Script;
use crate::paths;
use crate::syntax::markdown::Code;
use crate::text::{self, Span};

pub const RUNNING: &str = "run runs running execute invoke call";
const PYTHON_IN_PROSE: [&str; 4] = ["`python`", "`python3`", "`uv run`", "with Python"];

/// The places where pages name scripts, by file name.
pub struct Invocations<'a> {
    /// The skill's folder name between slashes.
    own_folder: String,
    by_name: HashMap<&'a str, Vec<(&'a Page<'a>, Span)>>,
    /// Whether the skill says somewhere to start its scripts with Python, which then goes without saying.
    names_python: bool,
}

/// A script's path in a command.
pub struct Invocation<'a> {
    pub page: &'a Page<'a>,
    pub span: Span,
    /// The command's words before the path: none if the script is run by its path.
    pub runner: Vec<&'a str>,
}

impl<'a> Invocations<'a> {
    pub fn of(bundle: &'a Bundle<'a>) -> Self {
        let needles: BTreeSet<_> = bundle.scripts.iter().map(needle_for).collect();
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for page in bundle.followed_pages() {
            for at in needles.iter().flat_map(|needle| text::find_all(&page.text[page.body..], needle)) {
                let Some(span) = reference::word_at(&page.text, page.body + at) else { continue };
                let file_name = page.text[span.clone()].rsplit('/').next().unwrap_or_default();
                by_name.entry(file_name).or_default().push((page, span));
            }
        }
        let own_folder = format!("/{}/", paths::name_of(&bundle.skill.folder));
        let mut invocations = Self { own_folder, by_name, names_python: false };
        let mut in_python = bundle.scripts.iter().filter(|script| script.extension() == "py");
        invocations.names_python = in_python.any(|script| invocations.is_interpreted(script))
            || PYTHON_IN_PROSE.iter().any(|phrase| bundle.pages[0].text.contains(phrase));
        invocations
    }

    /// Whether some command gives the script to an interpreter.
    pub fn is_interpreted(&self, script: &Script) -> bool {
        self.runs(script).any(|run| run.runner.iter().any(|word| is_interpreter(word)))
    }

    pub fn is_mentioned(&self, script: &Script) -> bool {
        self.by_name.contains_key(script.file_name())
    }

    /// The first place where the script itself is the command.
    pub fn by_path(&self, script: &Script) -> Option<Invocation<'a>> {
        let mut bare = self.runs(script).filter(|run| run.runner.is_empty());
        if self.is_interpreted(script) || (self.names_python && script.extension() == "py") {
            return bare.find(|run| !run.may_be_shorthand() && run.is_command());
        }
        bare.find(Invocation::is_command)
    }

    /// Every mention of the script, read as if it were in a command.
    pub fn runs(&self, script: &Script) -> impl Iterator<Item = Invocation<'a>> {
        let mentions = self.by_name.get(script.file_name()).into_iter().flatten();
        mentions.filter_map(move |(page, span)| self.read(script, page, span))
    }

    /// `None` if the path names some other file of the script's name.
    fn read(&self, script: &Script, page: &'a Page<'a>, span: &Span) -> Option<Invocation<'a>> {
        let prefix = prefix_of(&page.text[span.clone()], script)?;
        let is_variable = prefix.starts_with(['$', '{']) && prefix.matches('/').count() == 1;
        if !matches!(prefix, "" | "./" | "/") && !prefix.ends_with(&self.own_folder) && !is_variable {
            return None;
        }
        let mut before = text::around(&page.text, span).0;
        if prefix == "/" {
            before = without_placeholder(before);
        }
        let command = before.rsplit(['`', ';', '|', '&', '(']).next()?.trim_end_matches(['"', '\'']);
        // In `TOOL="python3 a.py"` the command starts inside the quotes.
        let assigned = command.rsplit_once("=\"").or_else(|| command.rsplit_once("='"));
        let quoted = assigned.map(|(_, quoted)| quoted).filter(|quoted| !quoted.contains(['"', '\'']));
        let runner = quoted.unwrap_or(command).split_whitespace().skip_while(|word| is_prelude(word)).collect();
        Some(Invocation { page, span: span.clone(), runner })
    }
}

/// Text that every mention of the script holds.
fn needle_for(script: &Script) -> String {
    if script.extension().is_empty() { "scripts/".into() } else { format!(".{}", script.extension()) }
}

/// What stands in `path` before the script's path from the skill, or before its bare file name.
fn prefix_of<'a>(path: &'a str, script: &Script) -> Option<&'a str> {
    if let Some(prefix) = path.strip_suffix(&script.name) {
        return Some(prefix);
    }
    path.strip_suffix(script.file_name()).filter(|prefix| prefix.len() <= "./".len())
}

/// `text` without a closing `<skill-dir>` or `"$SKILL_DIR"`.
fn without_placeholder(text: &str) -> &str {
    for (open, close) in [("<", '>'), ("\"$", '"')] {
        if let Some(inner) = text.strip_suffix(close)
            && let Some((rest, _)) = inner.rsplit_once(open)
        {
            return rest;
        }
    }
    text
}

/// Whether the word may stand before a command's program: a prompt, a keyword, a wrapper or an assignment.
fn is_prelude(word: &str) -> bool {
    matches!(word, "$" | "sudo" | "exec" | "time" | "timeout" | "if" | "then" | "do")
        || word.parse::<u32>().is_ok()
        || (word.contains('=') && !word.ends_with('='))
}

impl<'a> Invocation<'a> {
    /// The script's path, as written.
    pub fn path(&self) -> &'a str {
        &self.page.text[self.span.clone()]
    }

    /// `uv run python a.py` is plain too: uv reads a block only where it is given the script.
    pub fn is_plain_python(&self) -> bool {
        let runner = self.runner.strip_prefix(&["uv", "run"]).unwrap_or(&self.runner);
        let Some((program, flags)) = runner.split_first() else { return false };
        is_python(program) && flags.iter().all(|flag| flag.starts_with('-') && *flag != "-m")
    }

    /// The rest of its line, on either side.
    fn around(&self) -> (&'a str, &'a str) {
        text::around(&self.page.text, &self.span)
    }

    /// Whether the path says where it starts from.
    fn is_explicit(&self) -> bool {
        self.path().starts_with(['.', '$', '{', '~'])
    }

    fn has_arguments(&self) -> bool {
        let Some(rest) = self.around().1.trim_start_matches(['"', '\'']).strip_prefix(' ') else { return false };
        let is_dash = ["- ", "-- ", "->"].iter().any(|dash| rest.starts_with(dash));
        !is_dash && rest.starts_with(|c: char| c.is_ascii_alphanumeric() || "-<[\"'$./~\\".contains(c))
    }

    /// Whether it is in `` !`command` ``, which is run as the skill loads.
    fn is_injected(&self) -> bool {
        self.around().0.ends_with("!`")
    }

    /// Whether the path may stand for a command that the text gives in full elsewhere.
    fn may_be_shorthand(&self) -> bool {
        if !self.is_explicit() || self.only_says_where() {
            return true;
        }
        !self.path().starts_with("./") && self.around().0.trim_end_matches('"').ends_with('`') && !self.is_injected()
    }

    /// Whether it stands by itself in a block that names no language.
    fn only_says_where(&self) -> bool {
        let (before, after) = self.around();
        let is_alone = before.trim().is_empty() && after.trim().is_empty() && !self.path().starts_with("./");
        is_alone && self.page.code_at(self.span.start).is_some_and(|code| code.language.as_deref() == Some(""))
    }

    /// Whether a path with no runner before it is a command.
    fn is_command(&self) -> bool {
        let before = self.around().0;
        let sentence = text::last_sentence(before);
        let names_interpreter = before.contains('`') && text::has_word(sentence, self.interpreter());
        if self.only_names_file() || names_interpreter || text::has_word(sentence, "not never don avoid") {
            return false;
        }
        match self.page.code_at(self.span.start) {
            Some(code) if code.is_shell() => self.is_command_in_block(code),
            Some(code) if code.is_span() => {
                let clause = sentence.rsplit("; ").next().unwrap_or_default();
                self.has_arguments() || self.is_injected() || text::has_word(clause, RUNNING)
            }
            _ => false,
        }
    }

    fn interpreter(&self) -> &'static str {
        match self.path().rsplit('.').next() {
            Some("py") => "python",
            Some("js" | "mjs" | "cjs") => "node",
            _ => "bash",
        }
    }

    fn only_names_file(&self) -> bool {
        if self.is_explicit() {
            return false;
        }
        let (path, before) = (self.path(), self.around().0);
        if !path.contains('/') {
            return true;
        }
        if !before.contains('`') {
            return false;
        }
        // Told of `scripts/a.py`, a model names the interpreter itself; for a shell script it does not.
        let is_shell_script = path.ends_with(".sh") || !path.contains('.');
        let is_ordered = text::has_word(text::word_before_code(before), "run execute");
        if is_shell_script { !is_ordered && !self.has_arguments() } else { !is_ordered || !self.has_arguments() }
    }

    fn is_command_in_block(&self, block: &Code) -> bool {
        let (before, after) = self.around();
        let above = self.page.text[..self.span.start - before.len()].trim_end();
        let continues_line_above = above.ends_with('\\') || above.ends_with("=(");
        let line_above = text::around(above, &(above.len()..above.len())).0.trim_start();
        let is_bad_example = line_above.starts_with('#') && text::has_word(line_above, "wrong bad incorrect never don");
        if continues_line_above || is_bad_example || before.contains('#') {
            return false;
        }
        // A block with no language may be a list of files.
        let has_language = block.language.as_deref() != Some("");
        has_language || self.is_explicit() || before.trim() == "$" || after.starts_with(" --")
    }
}

fn is_python(word: &str) -> bool {
    matches!(word.trim_matches('"'), "py" | "$PYTHON" | "${PYTHON}")
        || word.strip_prefix("python").is_some_and(|version| version.chars().all(|c| c.is_ascii_digit() || c == '.'))
}

pub fn is_interpreter(word: &str) -> bool {
    is_python(word)
        || ["sh", "bash", "zsh", "source", "uv", "pipx", "node", "bun", "deno", "npx", "tsx", "ruby", "perl"]
            .contains(&word)
}
