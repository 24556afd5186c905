//! `text-substituted` and `variable-unsupported`: a body is a template to some runtimes.

use crate::diagnostic::Diagnostic;
use crate::rules::Rule;
use crate::rules::frontmatter::Meaning;
use crate::skill::bundle::{Bundle, Page};
use crate::targets::claude_code::PLUGIN_VARIABLES;
use crate::targets::{Rewrite, Target};
use crate::text::{self, Span, code};

/// `$N` is filled only when the skill is invoked with more than N words.
const LIKELY_WORDS: usize = 10;
const MONEY: &str = "cost costs price prices priced pay pays paid fee budget spend spent worth cheap dollars usd million billion revenue";

pub fn rewritten(bundle: &Bundle, meaning: &Meaning) -> Vec<Diagnostic> {
    let page = &bundle.pages[0];
    let body = &page.text[page.body..];
    let takes_arguments = std::cell::LazyCell::new(|| {
        meaning.has_key("argument-hint") || meaning.has_key("arguments") || body.contains("$ARGUMENTS")
    });
    let mut diagnostics = Vec::new();
    for target in bundle.skill.runtimes() {
        let mut found: Vec<_> = (target.rewrites)(body)
            .into_iter()
            .map(|(span, kind)| (page.body + span.start..page.body + span.end, kind))
            .collect();
        found.retain(|(span, kind)| match kind {
            Rewrite::DoubledDollar => !is_escape(page, span),
            Rewrite::Argument => is_accidental_argument(page, span, *takes_arguments),
            Rewrite::Command => page.markdown().code_at(span.start).is_some_and(|code| code.language.is_none()),
        });
        for same in found.chunk_by(|left, right| left.1 == right.1) {
            let (span, kind) = same[0].clone();
            let (written, id) = (&page.text[span.clone()], target.id);
            let (message, help) = match kind {
                Rewrite::DoubledDollar => {
                    (format!("{id} turns `$$` into `$`"), "write `$$$$` to give the model `$$`".into())
                }
                Rewrite::Argument => (
                    format!(
                        "{id} takes `{written}` for an argument, and replaces it if the skill is invoked with that many"
                    ),
                    format!("write `\\{written}`"),
                ),
                Rewrite::Command => (
                    format!(
                        "{id} runs {} as a shell command when it loads the skill",
                        code(&written[2..written.len() - 1])
                    ),
                    "put a space between `!` and the backtick".into(),
                ),
            };
            diagnostics.push(
                Diagnostic::new(Rule::TextSubstituted, message, help)
                    .at(span, super::and_more("not given to the model as written", same.len())),
            );
        }
    }
    diagnostics
}

/// `$$SKILL_DIR` and `$$$$` are written by someone who knows the rule.
fn is_escape(page: &Page, span: &Span) -> bool {
    let (before, after) = text::around(&page.text, span);
    let run = before.len() - before.trim_end_matches('$').len() + 2 + after.len() - after.trim_start_matches('$').len();
    run.is_multiple_of(4)
        || ["SKILL_DIR", "PYTHON", "config."].iter().any(|variable| after.trim_start_matches('{').starts_with(variable))
}

fn is_accidental_argument(page: &Page, span: &Span, takes_arguments: bool) -> bool {
    let Some(index) = page.text[span.start + 1..span.end].parse::<usize>().ok().filter(|&index| index <= LIKELY_WORDS)
    else {
        return false;
    };
    let (before, after) = text::around(&page.text, span);
    if before.contains("awk ") && before.matches('\'').count() % 2 == 1 {
        return true;
    }
    let is_rate = after.strip_prefix('/').is_some_and(|unit| {
        text::has_word(
            unit.split(' ').next().unwrap_or_default(),
            "mo month day hr hour year yr user seat week min unit gb m k",
        )
    });
    let is_range = (after.starts_with(['-', '+']) && !after[1..].starts_with(char::is_alphabetic))
        || before.ends_with(['~', '<', '>']);
    match page.markdown().code_at(span.start).map(|code| (&code.language, code.span.start)) {
        None => {
            is_rate
                || is_range
                || index > 4
                || text::has_word(before, MONEY)
                || text::has_word(after, MONEY)
                || after.starts_with(" per ")
                || after.starts_with(" each")
        }
        // In an example, `$1` is the script's, SQL's or a pattern's own, unless the skill takes arguments.
        Some((Some(language), start)) => {
            let above =
                &page.text[start.max(page.text.floor_char_boundary(span.start.saturating_sub(2_000)))..span.start];
            let is_bare_command = matches!(&**language, "" | "!" | "sh" | "bash" | "zsh" | "shell")
                && !["#!", "() {", "function ", "local "].iter().any(|sign| above.contains(sign));
            is_rate || index > 9 || (!takes_arguments && !is_bare_command)
        }
        Some((None, _)) => is_rate,
    }
}

pub fn foreign_variables(bundle: &Bundle) -> Vec<Diagnostic> {
    let (skill, page) = (bundle.skill, &bundle.pages[0]);
    let body = &page.text[page.body..];
    let starts_path = |rest: &&str| {
        rest.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '_')
            .trim_start_matches(['}', '"'])
            .starts_with('/')
    };
    let used: Vec<_> = memchr::memchr_iter(b'$', body.as_bytes())
        .map(|at| body[at + 1..].trim_start_matches('{'))
        .filter(starts_path)
        .collect();
    let runtimes: Vec<_> = skill.runtimes().filter(|_| !used.is_empty()).collect();
    let in_plugin = skill.sites.iter().any(|site| site.root.as_ref().is_none_or(|root| root.plugin.is_some()));
    let fills = |target: &Target, variable: &str| {
        target.variables.contains(&variable) && (in_plugin || !PLUGIN_VARIABLES.contains(&variable))
    };
    let check = |(owner, variable): (&Target, &&str)| {
        let id = runtimes.first()?.id;
        let uses: Vec<_> = used
            .iter()
            .filter(|rest| rest.strip_prefix(variable).is_some_and(|rest| rest.starts_with(['}', '"', '/'])))
            .collect();
        let start = text::span_of(&page.text, uses.first()?).start;
        // Named anywhere but before a slash, it is set or explained.
        let is_explained = text::find_all(body, variable).filter(|&at| !body[..at].ends_with('_')).count() > uses.len();
        if is_explained || runtimes.iter().any(|target| fills(target, variable)) {
            return None;
        }
        let whose = if runtimes.contains(&owner) { "a plugin" } else { owner.id };
        let own = runtimes.iter().find_map(|target| target.variables.first());
        let help = own.map_or("give the path from the skill's folder".into(), |own| {
            format!("use `${{{own}}}` for the skill's folder")
        });
        let diagnostic = Diagnostic::new(
            Rule::VariableUnsupported,
            format!("`{variable}` is filled in only for {whose}'s skills; here {id} leaves it as it is"),
            help,
        );
        Some(diagnostic.at(start..start + variable.len(), super::and_more("empty in a shell", uses.len())))
    };
    Target::runtimes()
        .flat_map(|owner| owner.variables.iter().map(move |variable| (owner, variable)))
        .filter_map(check)
        .collect()
}
