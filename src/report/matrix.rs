//! The output of `matrix`: skills by runtimes.

use std::io::{self, Write};

use serde_json::json;

use super::Style;
use super::json::{encode, write_items};
use super::style::{BOLD, GREEN, PLAIN, RED, YELLOW};
use super::table::{Table, TableFormat, cell};
use crate::engine::{Run, Verdict};
use crate::files::display;
use crate::targets::{Effect, Target};
use crate::text::number;

const WORDS: [&str; 4] = ["loads", "misread", "dropped", "aborts"];

fn rank(verdict: &Verdict) -> usize {
    verdict.effect.map_or(0, |effect| effect as usize + 1)
}

/// Each skill of `run` has one verdict for each of `targets`.
pub fn write(
    out: &mut dyn Write,
    run: &Run,
    targets: &[&'static Target],
    format: TableFormat,
    style: Style,
) -> io::Result<()> {
    let rows: Vec<_> =
        run.discovery.skills.iter().zip(&run.checked).map(|(skill, checked)| (skill, &checked.verdicts)).collect();
    let total =
        |column: usize, wanted: usize| rows.iter().filter(|(_, verdicts)| rank(&verdicts[column]) == wanted).count();
    if format == TableFormat::Json {
        let totals = |column| {
            WORDS.iter().enumerate().map(|(wanted, word)| ((*word).to_owned(), total(column, wanted).into())).collect()
        };
        let totals: serde_json::Map<_, _> = targets
            .iter()
            .enumerate()
            .map(|(column, target)| (target.id.to_owned(), serde_json::Value::Object(totals(column))))
            .collect();
        write!(
            out,
            r#"{{"version":1,"targets":{},"skills":["#,
            json!(targets.iter().map(|target| target.id).collect::<Vec<_>>())
        )?;
        write_items(out, &rows, |(skill, verdicts)| {
            let verdict = |verdict: &Verdict| {
                format!(
                    r#""{}":{{"verdict":"{}","rules":{}}}"#,
                    verdict.judge.target.id,
                    WORDS[rank(verdict)],
                    encode(&verdict.rules)
                )
            };
            let verdicts = verdicts.iter().map(verdict).collect::<Vec<_>>().join(",");
            format!(
                r#"{{"name":{},"path":{},"verdicts":{{{verdicts}}}}}"#,
                encode(&skill.site().name()),
                encode(&display(&skill.file))
            )
        })?;
        return writeln!(out, r#"],"totals":{}}}"#, encode(&totals));
    }
    if rows.is_empty() {
        return out.write_all(super::summary::NO_SKILLS.as_bytes());
    }
    let mut table = Table::new(std::iter::once("skill").chain(targets.iter().map(|target| target.id)));
    let look =
        |verdict: &Verdict| verdict.effect.map_or(GREEN, |effect| if effect == Effect::Misread { YELLOW } else { RED });
    for (skill, verdicts) in &rows {
        let name = if skill.folder == crate::files::working_directory() {
            skill.site().name()
        } else {
            display(&skill.folder)
        };
        table.push(
            std::iter::once(cell(PLAIN, name))
                .chain(verdicts.iter().map(|verdict| cell(look(verdict), WORDS[rank(verdict)]))),
        );
    }
    let totals =
        (0..targets.len()).map(|column| cell(BOLD, format!("{}/{}", number(total(column, 0)), number(rows.len()))));
    table.push(std::iter::once(cell(BOLD, "load as written")).chain(totals));
    write!(out, "{}", table.in_format(format, style))
}
