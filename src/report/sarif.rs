//! The `sarif` format: SARIF 2.1.0, as GitHub's code scanning takes it.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use super::json::{encode, write_items};
use crate::diagnostic::{Diagnostic, Fix, Severity};
use crate::engine::Report;
use crate::files;
use crate::rules::Rule;
use crate::text::{self, Position};

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Advice { "note" } else { severity.name() }
}

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let rules: Vec<_> =
        report.diagnostics.iter().map(|diagnostic| diagnostic.rule).collect::<BTreeSet<_>>().into_iter().collect();
    let describe = |rule: &Rule| {
        json!({
            "id": rule.id(),
            "name": rule.id(),
            "shortDescription": { "text": rule.summary() },
            "fullDescription": { "text": rule.summary() },
            "help": { "text": rule.page(), "markdown": rule.page() },
            "defaultConfiguration": { "level": level(rule.severity()) },
            "properties": { "tags": [rule.group()] },
        })
    };
    let driver = json!({ "name": "skillsure", "semanticVersion": env!("CARGO_PKG_VERSION"), "rules": rules.iter().map(describe).collect::<Vec<_>>() });
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    write!(
        out,
        r#"{{"$schema":"{schema}","version":"2.1.0","runs":[{{"tool":{{"driver":{}}},"columnKind":"unicodeCodePoints","results":["#,
        encode(&driver)
    )?;

    let checkout = super::checkout();
    let mut seen = HashMap::new();
    let numbered = report.diagnostics.iter().map(|diagnostic| {
        let fingerprint = diagnostic.fingerprint();
        let nth =
            seen.entry((diagnostic.path.as_os_str(), fingerprint.clone())).and_modify(|nth| *nth += 1).or_insert(1);
        (diagnostic, format!("{fingerprint}:{nth}"))
    });
    let index = |rule| rules.binary_search(&rule).unwrap_or_default();
    write_items(out, &numbered.collect::<Vec<_>>(), |(diagnostic, fingerprint)| {
        result(diagnostic, fingerprint, index(diagnostic.rule), &checkout)
    })?;
    writeln!(out, "]}}]}}")
}

fn region((start, end): (Position, Position)) -> String {
    format!(
        r#"{{"startLine":{},"startColumn":{},"endLine":{},"endColumn":{}}}"#,
        start.line, start.column, end.line, end.column
    )
}

/// In a SARIF message, square brackets make a link and braces a placeholder.
fn message(text: &str) -> String {
    let escaped = text::printable(text)
        .replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]")
        .replace('{', "{{")
        .replace('}', "}}");
    format!(r#"{{"text":{}}}"#, encode(&escaped))
}

/// Written as text: a tree of values for each result would cost more than the check.
fn result(diagnostic: &Diagnostic, fingerprint: &str, rule_index: usize, checkout: &Path) -> String {
    let uri = match url::Url::from_file_path(&diagnostic.path).ok().filter(|_| !diagnostic.path.starts_with(checkout)) {
        Some(outside) => outside.into(),
        None => utf8_percent_encode(&files::relative(&diagnostic.path, checkout), ESCAPED_IN_PATH).to_string(),
    };
    let artifact = format!(r#""artifactLocation":{{"uri":{}}}"#, encode(&uri));
    let top = Position { line: 1, column: 1 };
    let place = region(diagnostic.location.as_ref().map_or((top, top), |location| (location.start, location.end)));
    let replacement = |replacement: &crate::diagnostic::Replacement| {
        Some(format!(
            r#"{{"deletedRegion":{},"insertedContent":{{"text":{}}}}}"#,
            region(replacement.region?),
            encode(&replacement.text)
        ))
    };
    // Each replacement applies to the text that the one before it leaves, so the last comes first.
    let mut edits: Vec<_> = diagnostic.fix.iter().flat_map(Fix::replacements).collect();
    edits.sort_by_key(|edit| std::cmp::Reverse((edit.span.start, edit.span.end)));
    let fixes = match edits.into_iter().filter_map(replacement).collect::<Vec<_>>().join(",") {
        none if none.is_empty() => none,
        some => format!(
            r#","fixes":[{{"description":{},"artifactChanges":[{{{artifact},"replacements":[{some}]}}]}}]"#,
            message(&diagnostic.help)
        ),
    };
    format!(
        r#"{{"ruleId":"{}","ruleIndex":{rule_index},"level":"{}","message":{},"locations":[{{"physicalLocation":{{{artifact},"region":{place}}}}}],"partialFingerprints":{{"primaryLocationLineHash":{}}}{fixes}}}"#,
        diagnostic.rule.id(),
        level(diagnostic.severity),
        message(&format!("{}. Help: {}", super::headline(diagnostic), diagnostic.help)),
        encode(&fingerprint),
    )
}
