//! A subagent's `skills`, held to what Claude Code 2.1.358 preloaded for each.

use crate::project::{CLAUDE, NOTHING, PUBLISHED, Project, clean, skill};

const MISSING: [&str; 1] = ["error[preload-missing]"];
const AGENT: &str = ".claude/agents/garden/sower.md";

fn agent(skills: &str) -> String {
    format!("---\nname: sower\ndescription: Sows: by hand.\nskills: {skills}\n---\nSow.\n")
}

fn project(skills: &str) -> Project {
    Project::with(CLAUDE, clean()).and(".claude/commands/shed/tidy.md", "Tidy.\n").and(AGENT, agent(skills))
}

fn plugin(skills: &str) -> Project {
    Project::with(PUBLISHED, clean())
        .and(".claude-plugin/plugin.json", r#"{"name": "garden"}"#)
        .and("agents/sower.md", agent(skills))
}

#[test]
fn a_skill_a_command_or_a_bundled_skill_is_found() {
    for skills in ["[demo]", "demo, tidy simplify", "\n  - shed:tidy\n  - other:skill", "[]", "", "null"] {
        assert_eq!(project(skills).findings(""), NOTHING, "{skills}");
    }
    assert_eq!(plugin("[demo, garden:demo, other:gone]").findings(""), NOTHING);
}

#[test]
fn another_case_a_path_or_an_absent_name_is_not() {
    for skills in ["[demo, gone]", "Demo", "/demo", ".claude/skills/demo"] {
        assert_eq!(project(skills).findings(""), MISSING, "{skills}");
    }
    for skills in ["gone", "garden:gone", "skills/demo"] {
        assert_eq!(plugin(skills).findings(""), MISSING, "{skills}");
    }
}

#[test]
fn the_name_is_underlined_and_the_right_one_given() {
    for end in ["\n", "\r\n"] {
        let text = agent("\n  - demo\n  - skills/demo").replace("Sows: by", "Sows by").replace('\n', end);
        let project = project("").and(AGENT, text);
        assert!(project.run("--format concise").out.starts_with(&format!("{AGENT}:6:5: error[preload-missing]")));
        assert_eq!(project.run("--format json").json()["diagnostics"][0]["help"], "write `demo`");
    }
}

#[test]
fn a_skill_that_is_held_back_is_not_preloaded() {
    assert_eq!(
        project("demo").and(CLAUDE, skill("description: Sorts.\ndisable-model-invocation: true")).findings(""),
        MISSING
    );
    assert_eq!(
        project("demo").and(CLAUDE, skill("description: Sorts.\npaths: '*.csv'")).findings(""),
        ["warning[preload-missing]"]
    );
    assert_eq!(project("demo").and(CLAUDE, skill("description: Sorts.\nuser-invocable: false")).findings(""), NOTHING);
}

#[test]
fn a_name_may_come_from_a_plugin_that_is_not_here() {
    let settings = r#"{"enabledPlugins": {"trays@shed": true}}"#;
    assert_eq!(project("gone").and(".claude/settings.json", settings).findings(""), NOTHING);
    let manifest = r#"{"name": "garden", "dependencies": ["trays"]}"#;
    assert_eq!(plugin("gone").and(".claude-plugin/plugin.json", manifest).findings(""), NOTHING);
}

#[test]
fn a_plugin_that_is_checked_alone_may_use_the_one_beside_it() {
    let project = Project::with("plugins/garden/skills/demo/SKILL.md", clean())
        .and(".git/HEAD", "ref: refs/heads/main\n")
        .and("plugins/garden/.claude-plugin/plugin.json", r#"{"name": "garden"}"#)
        .and("plugins/garden/agents/sower.md", agent("trays"));
    assert_eq!(project.findings("plugins/garden"), MISSING);
    let project = project.and("plugins/shed/skills/trays/SKILL.md", clean().replace("demo", "trays"));
    assert_eq!(project.findings("plugins/garden"), NOTHING);
}

#[test]
fn a_skill_that_git_ignores_may_be_made_later() {
    let ignoring = |pattern: &str| plugin("garden:docs").and(".gitignore", pattern);
    assert_eq!(ignoring("skills/docs/").findings(""), NOTHING);
    assert_eq!(ignoring("skills/other/").findings(""), MISSING);
}
