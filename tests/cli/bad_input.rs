//! Nothing in a repository stops a run or hides the other skills' results.

use crate::project::*;

/// The findings of a project that also has one skill with a fault of its own, without that one.
fn beside_another(project: Project) -> Vec<String> {
    let mut findings = project.and(".agents/skills/zz/SKILL.md", clean()).findings("");
    assert_eq!(findings.pop().as_deref(), Some("error[name-mismatch]"));
    findings
}

#[test]
fn each_limit_is_named() {
    let nested = "[".repeat(100_000);
    for text in [
        skill(&format!("description: {}", "x".repeat(300_000))),
        skill(&format!("description: {nested}")),
        with_body(&"x".repeat(9 << 20)),
    ] {
        assert_eq!(beside_another(Project::with(BUB, text)), ["error[limit-exceeded]"]);
    }
    let script = Project::with(BUB, with_body(&nested))
        .and(".agents/skills/demo/scripts/a.py", format!("import rich\nx = {nested}"));
    assert_eq!(beside_another(script), ["error[limit-exceeded]"]);
}

#[test]
fn deep_scripts_below_the_limits_do_not_overflow_the_stack() {
    for deep in ["!".repeat(20_000) + "a", "a=>".repeat(6_000) + "a", "1+".repeat(10_000) + "1"] {
        let project = Project::with(BREAD, clean())
            .and("bread.config.ts", "")
            .and("agents/helper/skills/demo/scripts/a.ts", format!("x = {deep}"));
        assert_eq!(project.findings(""), NOTHING);
    }
}

#[test]
fn an_alias_bomb_stays_small() {
    let levels: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    let project = Project::with(BUB, skill(&format!("description: Sorts.\na0: &a0 x\n{levels}metadata:\n  a: *a39")));
    assert_eq!(project.run("--fix --unsafe-fixes").status, 1);
    assert_eq!(beside_another(project), ["error[metadata-type]"]);
}

#[test]
fn binary_files_with_text_endings_draw_nothing() {
    let project = Project::with(BUB, with_body("Read [a](a.md)."))
        .and(".agents/skills/demo/a.md", b"\0\xff](gone.md)")
        .and(".agents/skills/demo/scripts/a.py", b"\0\xff\r\n");
    assert_eq!(beside_another(project), NOTHING);
}

/// Found by fuzzing: each made a parser library panic.
#[test]
fn input_that_trips_a_library_is_an_ordinary_fault() {
    let project = Project::with(BUB, skill("description: Sorts.\ntags: [!,]b")).and(
        ".agents/skills/demo/scripts/a.py",
        "# /// script\n# dependencies = [\"a; (os_name == 'x'ݏ\", \"b-\"]\n# ///\n",
    );
    assert_eq!(project.run("").err, "");
    assert_eq!(
        project.findings(""),
        ["error[yaml-invalid]", "error[script-metadata-invalid]", "error[script-metadata-invalid]"]
    );
}

/// Found by fuzzing.
#[test]
fn an_indented_list_item_below_a_value_is_an_ordinary_fault() {
    for header in ["description: \"a\"\n  - ", "description: notes\n  - a key : value"] {
        assert_eq!(beside_another(Project::with(BUB, skill(header))), ["error[yaml-invalid]"], "{header}");
    }
}

/// Found by fuzzing.
#[test]
fn text_after_a_surrogate_pair_and_an_escape_is_kept() {
    let project = Project::with(CLAUDE, skill(r#"description: "\ud83c\udf31 \u00e9tés — semis""#));
    let table = project.run("resolve --format json").json();
    assert_eq!(table["targets"][0]["skills"][0]["description"], "🌱 étés — semis");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let project = Project::with(BUB, clean());
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = project.command("explain").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(unix)]
#[test]
fn links_and_special_files_end() {
    assert_eq!(beside_another(Project::new().link(BUB, "/dev/zero")), ["error[file-unreadable]"]);
    assert_eq!(
        beside_another(Project::new().link(".agents/skills/demo", ".agents/skills/demo")),
        ["error[symlink-broken]"]
    );
    assert_eq!(
        beside_another(Project::new().link(".agents/skills/all", "/").link(".agents/skills/up", ".agents")),
        NOTHING
    );
    let pipe = Project::with(".agents/skills/demo/a", "");
    assert!(std::process::Command::new("mkfifo").arg(pipe.top.join(BUB)).status().unwrap().success());
    assert_eq!(beside_another(pipe), ["error[file-unreadable]"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_is_reported() {
    use std::os::unix::ffi::OsStrExt;
    let project = Project::with(BUB, clean()).and(std::ffi::OsStr::from_bytes(b".agents/skills/demo/caf\xe9.md"), "");
    assert_eq!(beside_another(project), ["warning[file-name-unportable]"]);
}

#[cfg(unix)]
#[test]
fn no_link_prints_a_file_outside_the_tree() {
    let project = Project::with("../secret.md", "hunter2 [a](references/hunter2.md)\u{202e}")
        .link(CLAUDE, "../secret.md")
        .and(BREAD, with_body("Read [it](references/it.md)."))
        .link("agents/helper/skills/demo/references/it.md", "../secret.md")
        .and("bread.config.ts", "");
    for arguments in
        ["", "--format json", "--diff --unsafe-fixes", "resolve --format json", "show demo", "show --catalog"]
    {
        let output = project.run(arguments);
        assert!(!(output.out + &output.err).contains("hunter2"), "{arguments}");
    }
    assert_eq!(project.findings("--select link-escapes").len(), 2);
}

#[test]
fn an_ignore_file_with_too_many_patterns_is_named_and_the_skill_is_still_checked() {
    let patterns: String = (0..10_000).map(|n| format!("**/a{n}*\n")).collect();
    let project = Project::with(PUBLISHED, with_body("[a](references/gone.md)")).and(".gitignore", patterns);
    assert_eq!(project.findings(""), ["error[limit-exceeded]", "error[link-broken]"]);
}

#[test]
fn a_config_with_too_many_globs_is_refused() {
    let globs: String = (0..10_000).map(|n| format!("'a{n}*/**',")).collect();
    let output = Project::with(BUB, clean()).and("skillsure.toml", format!("exclude = [{globs}]")).run("");
    assert!(output.status == 2 && output.err.contains("64 KiB"), "{}", output.err);
}

#[cfg(unix)]
#[test]
fn too_many_links_to_one_skill_are_named() {
    let link = |project: Project, n| project.link(&format!(".codex/skills/link{n}"), "skills/demo");
    let project = (0..300).fold(Project::with(PUBLISHED, clean()), link);
    assert!(project.findings("").contains(&"error[limit-exceeded]".into()));
}
