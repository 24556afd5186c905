//! Mends as a unified diff, in the form that `git apply` takes.

use std::fmt::Write;
use std::time::Duration;

use similar::TextDiff;

use super::Mend;
use crate::files::display;

pub fn diff(mend: &Mend) -> String {
    let mut diff = String::new();
    for path in mend.made_executable.iter().map(|path| display(path)) {
        let _ = writeln!(diff, "diff --git a/{path} b/{path}\nold mode 100644\nnew mode 100755");
    }
    for rewrite in &mend.texts {
        let path = display(&rewrite.path);
        let lines = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(&rewrite.old, &rewrite.new);
        let _ = write!(
            diff,
            "diff --git a/{path} b/{path}\n{}",
            lines.unified_diff().header(&format!("a/{path}"), &format!("b/{path}"))
        );
    }
    for (from, to) in mend.renames.iter().map(|(from, to)| (display(from), display(to))) {
        let _ = writeln!(diff, "diff --git a/{from} b/{to}\nrename from {from}\nrename to {to}");
    }
    diff
}
