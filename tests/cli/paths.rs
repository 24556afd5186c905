//! A skill gets the same answer however it is named.

use crate::project::*;

#[test]
fn a_shared_folder_is_no_fault_when_named_by_itself() {
    let project =
        Project::with(BUB, with_body("Read [terms](../common/terms.md).")).and(".agents/skills/common/terms.md", "");
    for path in [".", ".agents/skills/common"] {
        assert_eq!(project.findings(path), NOTHING, "{path}");
    }
}

#[test]
fn a_folder_that_scripts_import_from_is_shared() {
    let project = Project::with(CLAUDE, clean()).and(".claude/skills/common/keys.py", "x = 1");
    assert_eq!(project.findings(""), ["error[skill-file-missing]"]);
    let script = "shared = Path(__file__).parent.parent.parent / 'common'\n";
    assert_eq!(project.and(".claude/skills/demo/scripts/a.py", script).findings(""), NOTHING);
}

#[test]
fn what_a_removed_skill_leaves_behind_is_no_skill() {
    let project = Project::with(".gitignore", "*.log\n")
        .and(".claude/skills/old/scripts/__pycache__/a.pyc", "")
        .and(".claude/skills/old/run.log", "");
    assert_eq!(project.findings(""), NOTHING);
}

#[test]
fn an_excluded_skill_that_is_named_is_checked_whole() {
    let project = Project::with(BUB, with_body("Read [a](references/a.md)."))
        .and(".agents/skills/demo/references/a.md", "See [b](b.md).")
        .and("skillsure.toml", "exclude = [\"demo\"]");
    assert_eq!(project.findings(""), NOTHING);
    assert_eq!(project.findings(".agents/skills/demo"), ["error[link-broken]"]);
}

#[cfg(unix)]
#[test]
fn a_linked_skill_has_the_same_judges_by_its_link_and_by_its_folder() {
    let project = Project::with("skills/sort/SKILL.md", clean()).link(".claude/skills/sort", "skills/sort");
    for path in [".", "skills/sort", ".claude/skills/sort", ".claude/skills"] {
        assert_eq!(project.findings(path), ["error[name-mismatch]"], "{path}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_the_project_changes_nothing() {
    let project = Project::with(BUB, with_body("Read [a](references/a.md)."))
        .and(".agents/skills/demo/references/a.md", "")
        .and(".agents/skills/draft/SKILL.md", "")
        .and(".gitignore", "a.md\n")
        .and("skillsure.toml", "exclude = [\".agents/skills/draft\"]")
        .link("../alias", "");
    for path in [".", "../alias", "../alias/.agents/skills/demo"] {
        assert_eq!(project.findings(path), ["warning[link-gitignored]"], "{path}");
    }
}
