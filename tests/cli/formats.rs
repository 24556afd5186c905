//! The output formats, and that a user's text stays text in each.

use crate::project::*;

fn faulty() -> Project {
    Project::with(BUB, skill("description: 🌱 Sorts by: size"))
}

#[test]
fn json_carries_positions_effects_and_edits() {
    insta::assert_snapshot!(format!("{:#}", faulty().run("--format json").json()));
}

#[test]
fn github_paths_start_at_the_repositorys_top() {
    let project = faulty().and(".git/HEAD", "");
    let output = finish(project.command("--format github").current_dir(project.top.join(".agents")), "");
    assert!(
        output
            .out
            .starts_with(&format!("::error file={BUB},line=3,endLine=3,col=24,endColumn=25,title=yaml-invalid::")),
        "{}",
        output.out
    );
}

#[test]
fn sarif_fingerprints_survive_moved_lines() {
    let result = |project: Project| project.run("--format sarif").json()["runs"][0]["results"][0].clone();
    let (before, after) =
        (result(faulty()), result(Project::with(BUB, skill("license: MIT\ndescription: 🌱 Sorts by: size"))));
    assert_ne!(before["locations"], after["locations"]);
    assert_eq!(before["partialFingerprints"], after["partialFingerprints"]);
    assert_eq!(
        before["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"]["text"],
        "\"🌱 Sorts by: size\""
    );
}

#[cfg(unix)]
#[test]
fn hostile_names_stay_text() {
    let project = Project::with(
        ".agents/skills/a|b%0A,\n::error::<x>\u{1b}[31m/SKILL.md",
        skill("description: \u{1b}[2J a: b\u{9b}"),
    );
    for arguments in [
        "",
        "--format concise",
        "--format json",
        "--format sarif",
        "--format github",
        "--format markdown",
        "resolve",
        "matrix --format markdown",
        "show demo",
    ] {
        let output = project.run(arguments);
        assert!(
            !output.out.is_empty() && !output.out.contains(['\u{1b}', '\u{9b}']) && !output.out.contains("\n::error::"),
            "{arguments}: {}",
            output.out
        );
    }
    assert!(project.run("--format github").out.contains("file=.agents/skills/a|b%250A%2C%0A%3A%3Aerror%3A%3A<x>"));
    assert!(project.run("--format markdown").out.contains(r"a\|b%0A,\\n::error::&lt;x&gt;"));
}

#[test]
fn a_huge_line_is_cut_to_a_window() {
    let output = Project::with(BUB, with_body(&format!("{0} [a](references/gone.md) {0}", "word ".repeat(12_000))))
        .run("--quiet");
    assert!(
        output.out.contains("SKILL.md:5:60006]") && output.out.lines().all(|line| line.chars().count() < 120),
        "{}",
        output.out
    );
}

#[test]
fn colour_is_a_choice() {
    let project = faulty();
    assert!(
        project.run("--color always").out.contains('\u{1b}')
            && project.run("--color always resolve").out.contains('\u{1b}')
    );
    assert!(!finish(project.command("").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"), "").out.contains('\u{1b}'));
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let project = (0..60).fold(Project::new(), |project, n| {
        project.and(format!(".agents/skills/s{n}/SKILL.md"), skill("description: a: b"))
    });
    let on = |threads| finish(project.command("").env("RAYON_NUM_THREADS", threads), "").out;
    assert_eq!(on("1"), on("7"));
}
