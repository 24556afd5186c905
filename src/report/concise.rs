//! The `concise` format: `path:line:column: severity[rule] message`.

use super::Style;
use super::style::{self, BOLD, PLAIN};
use crate::diagnostic::Diagnostic;

pub fn line(diagnostic: &Diagnostic, style: Style) -> String {
    // Editors' patterns need a position on every line.
    let place = super::place(diagnostic) + if diagnostic.location.is_some() { "" } else { ":1:1" };
    let heading = [diagnostic.severity.name(), "[", diagnostic.rule.id(), "]"].concat();
    [
        &*style.paint(BOLD, &place),
        ": ",
        &style.paint(style::of(diagnostic.severity), &heading),
        " ",
        &style.paint(PLAIN, &super::headline(diagnostic)),
        "\n",
    ]
    .concat()
}
