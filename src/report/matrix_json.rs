//! The `json` format of `matrix`.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::json::{encode, write_items};
use crate::model::{Snapshot, Verdict};
use crate::rule::Rule;
use crate::targets::Effect;

const OUTCOMES: [Option<Effect>; 4] = [None, Some(Effect::Misread), Some(Effect::Dropped), Some(Effect::Aborts)];

#[derive(Serialize)]
struct Entry<'a> {
    name: Cow<'a, str>,
    path: Cow<'a, str>,
    #[serde(serialize_with = "by_target")]
    verdicts: &'a [Verdict],
}

#[derive(Serialize)]
struct Cell<'a> {
    verdict: &'static str,
    rules: &'a [Rule],
}

pub fn word(effect: Option<Effect>) -> &'static str {
    match effect {
        None => "loads",
        Some(Effect::Misread) => "misread",
        Some(Effect::Dropped) => "dropped",
        Some(Effect::Aborts) => "aborts",
    }
}

/// How many skills have this outcome. Each skill has one verdict for each target that is described.
pub fn total(snapshot: &Snapshot, column: usize, effect: Option<Effect>) -> usize {
    snapshot.skills.iter().filter(|judged| judged.verdicts[column].effect == effect).count()
}

fn by_target<S: Serializer>(verdicts: &[Verdict], serializer: S) -> Result<S::Ok, S::Error> {
    let cells = verdicts.iter().map(|found| Cell { verdict: word(found.effect), rules: &found.rules });
    serializer.collect_map(verdicts.iter().map(|found| found.judge.target.id).zip(cells))
}

pub fn write(out: &mut dyn Write, snapshot: &Snapshot) -> io::Result<()> {
    let ids: Vec<_> = snapshot.described.iter().map(|target| target.id).collect();
    write!(out, r#"{{"version":1,"targets":{},"skills":["#, encode(&ids))?;
    write_items(out, &snapshot.skills, |judged| {
        let skill = &judged.skill;
        let file = if judged.is_outside { &skill.site().file() } else { &skill.file };
        encode(&Entry {
            name: Cow::from(&skill.site().name),
            path: snapshot.files.display(file),
            verdicts: &judged.verdicts,
        })
    })?;
    let mut totals = serde_json::Map::new();
    for (column, id) in ids.into_iter().enumerate() {
        totals.insert(
            id.into(),
            Value::from_iter(OUTCOMES.map(|effect| (word(effect), total(snapshot, column, effect)))),
        );
    }
    writeln!(out, r#"],"totals":{}}}"#, Value::Object(totals))
}
