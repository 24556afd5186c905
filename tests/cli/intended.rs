//! What is true of a skill, but that its owner would leave, is advice at most.

use crate::project::*;

fn named(name: &str, body: &str) -> String {
    skill("description: Sorts.").replace("demo", name) + body
}

/// Each diagnostic as `severity rule`.
fn found(project: &Project) -> Vec<String> {
    let report = project.run("--format json").json();
    let words = |found: &serde_json::Value| format!("{} {}", found["severity"], found["rule"]).replace('"', "");
    report["diagnostics"].as_array().unwrap().iter().map(words).collect()
}

#[test]
fn a_grouped_skill_is_advice_if_it_is_archived_or_another_skill_leads_to_it() {
    let grouped = |group: &str, router: &str| {
        let project = Project::with(".claude/skills/router/SKILL.md", named("router", router));
        found(&project.and(format!(".claude/skills/{group}/demo/SKILL.md"), named("demo", "")))
    };
    assert_eq!(grouped("math/sets", "Sets are in `math/sets/`."), ["advice skill-not-discovered"]);
    assert_eq!(grouped("archive", ""), ["advice skill-not-discovered"]);
    assert_eq!(grouped("math/sets", "Use math/logic."), ["error skill-not-discovered"]);
}

#[test]
fn the_installer_warns_only_of_what_lies_in_a_folder_of_skills() {
    let beside = |folder: &str| {
        let project = Project::with("skills/a/SKILL.md", named("a", "")).and(".git/HEAD", "");
        found(&project.and(format!("{folder}/demo/SKILL.md"), named("demo", "")))
    };
    assert_eq!(beside("tools/skills"), ["warning skill-not-discovered"]);
    assert_eq!(beside("tools/data"), ["advice skill-not-discovered"]);
}

#[test]
fn two_plugins_may_each_have_a_skill_of_one_name() {
    let mut project = Project::with(".git/HEAD", "");
    for plugin in ["a", "b"] {
        project = project
            .and(format!("{plugin}/.claude-plugin/plugin.json"), format!(r#"{{"name": "{plugin}"}}"#))
            .and(format!("{plugin}/skills/demo/SKILL.md"), named("demo", plugin));
    }
    assert_eq!(found(&project), ["advice name-duplicate"]);
}

#[test]
fn a_path_through_the_products_own_mount_is_right() {
    let mounted = |root: &str| {
        let body = format!("Run `sh /mnt/{root}/demo/scripts/a.sh`.");
        let project = Project::with("skills/public/demo/SKILL.md", named("demo", &body)).and(".git/HEAD", "");
        found(&project.and("skills/public/demo/scripts/a.sh", "echo\n"))
    };
    assert!(mounted("skills/public").is_empty());
    assert_eq!(mounted("skills/user"), ["warning path-hardcoded"]);
}

#[test]
fn a_command_in_a_variable_has_its_interpreter() {
    let body = "```sh\nTOOL=\"python3 ./scripts/a.py\"\n```\n";
    let project = Project::with(".claude/skills/demo/SKILL.md", named("demo", body));
    assert!(found(&project.and(".claude/skills/demo/scripts/a.py", "#!/usr/bin/env python3\n")).is_empty());
}

#[test]
fn a_path_ends_at_chinese_punctuation() {
    let with_body = |body: &str| {
        let project = Project::with(".claude/skills/demo/SKILL.md", named("demo", body));
        found(&project.and(".claude/skills/demo/references/a.md", "A."))
    };
    assert!(with_body("Read references/a.md。SKILL.md is short.").is_empty());
    assert_eq!(with_body("Read references/b.md。Then stop.").len(), 1);
}

const BROKEN: &str = "Follow the [guide](references/guide.md).";

fn in_repository(path: &str, text: String) -> Project {
    Project::with(path, text).and(".git/HEAD", "")
}

#[test]
fn a_fault_in_a_copy_is_advice_unless_the_skill_is_lost() {
    let lock = r#"{"version": 1, "skills": {"demo": {"source": "seeds/skills"}}}"#;
    let own = || in_repository(CLAUDE, named("demo", BROKEN));
    assert_eq!(found(&own()), ["error link-broken"]);
    assert_eq!(found(&own().and("skills-lock.json", lock)), ["advice link-broken"]);
    assert_eq!(found(&own().and(".claude/skills/demo/UPSTREAM.md", "")), ["advice link-broken"]);
    assert_eq!(found(&in_repository("skills/vendor/demo/SKILL.md", named("demo", BROKEN))), ["advice link-broken"]);
    assert_eq!(found(&own().and(".claude/README.md", "# Vendored skills")), ["advice link-broken"]);
    assert_eq!(found(&own().and("README.md", "# Vendored skills")), ["error link-broken"]);
    for renamed in [".claude/skills/sort/SKILL.md", "agent/skills/demo/SKILL.md"] {
        let project = in_repository(renamed, named("demo", BROKEN)).and("skills-lock.json", lock);
        assert!(found(&project).contains(&"advice link-broken".to_owned()), "{renamed}");
    }
    let strict = own().and("skills-lock.json", lock).and("skillsure.toml", "[rules]\nlink-broken = \"error\"\n");
    assert_eq!(found(&strict), ["error link-broken"]);

    let dropped = || in_repository(BUB, named("other", "")).and("skills-lock.json", lock);
    assert_eq!(found(&dropped()), ["error name-mismatch"]);
    assert_eq!(found(&dropped().and("CLAUDE.md", "")), ["advice name-mismatch"]);
    assert_eq!(found(&dropped().and("CLAUDE.md", "").and("requirements.txt", "bub")), ["error name-mismatch"]);
}

#[test]
fn a_template_for_new_skills_draws_only_advice() {
    assert_eq!(found(&in_repository("template/SKILL.md", named("demo", ""))), ["advice name-mismatch"]);
    assert_eq!(found(&in_repository("skills/template/SKILL.md", named("demo", ""))), ["error name-mismatch"]);
}

#[test]
fn a_skill_that_is_offered_to_nobody_draws_only_advice() {
    let with_readme = |text: &str| {
        let project = in_repository("skills/a/SKILL.md", named("a", "")).and("README.md", text);
        found(&project.and("parked/sort/SKILL.md", clean())).pop().unwrap()
    };
    assert_eq!(with_readme("Skills for the garden."), "advice name-mismatch");
    assert_eq!(with_readme("Copy parked/sort to your agent."), "error name-mismatch");
}

#[test]
fn an_install_path_is_no_fault_beside_another_way_to_the_file() {
    let with = |more: &str| {
        let body = format!("Read `~/.claude/skills/demo/notes.md`.\n\n{more}");
        found(&in_repository(PUBLISHED, named("demo", &body)).and("skills/demo/notes.md", "Notes"))
    };
    assert_eq!(with("Settings are in ~/.claude/."), ["warning path-hardcoded"]);
    assert_eq!(with("In Codex, write `~/.codex/` for that."), NOTHING);
    assert_eq!(with("Or read `$GARDEN/skills/demo/notes.md`."), NOTHING);
}

#[test]
fn a_project_in_test_data_is_skipped_beside_other_skills_unless_it_is_named() {
    let project = in_repository(&format!("fixtures/app/{CLAUDE}"), named("demo", BROKEN));
    assert_eq!(found(&project), ["error link-broken"]);
    let project = project.and(CLAUDE, clean());
    assert_eq!(found(&project), NOTHING);
    assert_eq!(project.findings("fixtures/app"), ["error[link-broken]"]);
    assert_eq!(found(&in_repository(&format!("tests/{CLAUDE}"), named("demo", BROKEN))), ["error link-broken"]);
}

#[test]
fn a_sample_or_translation_is_skipped_only_beside_the_real_skills() {
    for path in ["examples/demo/SKILL.md", "docs/ja-JP/skills/demo/SKILL.md"] {
        let alone = in_repository(path, named("demo", BROKEN));
        assert_eq!(found(&alone), ["error link-broken"], "{path}");
        assert_eq!(found(&alone.and(PUBLISHED, clean())), NOTHING, "{path}");
    }
}

#[test]
fn the_installer_warns_only_if_the_readme_offers_it() {
    let with_readme = |text: &str| {
        let project = in_repository("skills/a/SKILL.md", named("a", "")).and("README.md", text);
        found(&project.and("app/skills/demo/SKILL.md", clean()))
    };
    assert_eq!(with_readme("Run `npx skills add seeds/garden`."), ["warning skill-not-discovered"]);
    assert_eq!(with_readme("The app brings its own skills."), ["advice skill-not-discovered"]);
}

#[test]
fn a_variant_for_each_runtime_is_advice() {
    let project =
        in_repository(CLAUDE, named("demo", "One.")).and(".github/skills/demo/SKILL.md", named("demo", "Two."));
    assert_eq!(found(&project), ["advice skill-shadowed"]);
    let published = in_repository("cli/demo/SKILL.md", named("demo", "One."));
    assert_eq!(found(&published.and("web/demo/SKILL.md", named("demo", "Two."))), ["advice name-duplicate"]);
}

#[test]
fn a_skill_that_is_read_by_its_path_is_not_lost() {
    let plugin = || in_repository(PUBLISHED, clean()).and(".claude-plugin/plugin.json", r#"{"name": "garden"}"#);
    assert_eq!(found(&plugin().and("commands/demo.md", "Use the demo skill.")), ["warning skill-shadowed"]);
    assert_eq!(found(&plugin().and("commands/demo.md", "Read skills/demo/SKILL.md.")), NOTHING);

    let shut = skill("description: Sorts.\ndisable-model-invocation: true\nuser-invocable: false");
    let beside = |body| in_repository(CLAUDE, shut.clone()).and(".claude/skills/a/SKILL.md", named("a", body));
    assert_eq!(found(&beside("")), ["error skill-unreachable"]);
    assert_eq!(found(&beside("Read `../demo/SKILL.md`.")), NOTHING);
}

#[test]
fn a_misspelt_key_with_its_default_value_is_advice() {
    let with = |line: &str| found(&Project::with(CLAUDE, skill(&format!("description: Sorts.\n{line}"))));
    assert_eq!(with("user_invocable: true"), ["advice key-misspelled"]);
    assert_eq!(with("user_invocable: false"), ["warning key-misspelled"]);
}

#[test]
fn a_path_that_the_readme_installs_to_is_advice() {
    let body = "Read `~/.claude/skills/demo/notes.md`.";
    let project = in_repository(PUBLISHED, named("demo", body)).and("skills/demo/notes.md", "Notes");
    assert_eq!(found(&project), ["warning path-hardcoded"]);
    assert_eq!(found(&project.and("README.md", "Copy them to `~/.claude/skills`.")), ["advice path-hardcoded"]);
}

#[test]
fn a_sample_of_output_and_a_manuals_downloads_may_be_absent() {
    let with = |lead: &str, page: &str| {
        let project = in_repository(PUBLISHED, named("demo", &format!("{lead} [plan](references/plan.md)")));
        found(&project.and("skills/demo/references/plan.md", page))
    };
    assert_eq!(with("Follow the", "[Back](roadmap.md)"), ["error link-broken"]);
    assert_eq!(with("It is saved to [it](./roadmap.md). Follow the", "[Back](./roadmap.md)"), NOTHING);
    assert_eq!(with("A full example:", "[Back](roadmap.md)"), NOTHING);
    assert_eq!(with("Follow the", "[Data](./downloads/beds.csv)"), NOTHING);
}

#[test]
fn a_path_after_another_skills_name_is_that_skills() {
    let with = |body| found(&in_repository(PUBLISHED, named("demo", body)).and("skills/demo/references/a.md", ""));
    assert_eq!(with("See the trays (`references/trays.md`)."), ["warning link-broken"]);
    assert_eq!(with("See `seed-sort`\n(`references/trays.md`)."), NOTHING);
    assert_eq!(with("See the `sowing` skill: `references/trays.md`."), NOTHING);
    assert_eq!(with("See `seed-sort` → `references/trays.md`."), NOTHING);
    assert_eq!(with("The trays are saved to [a page](./trays.md).\n\n- [Trays](./trays.md)"), NOTHING);
    assert_eq!(with("See the `demo` skill: `references/trays.md`."), ["warning link-broken"]);
}

#[test]
fn a_missing_name_is_one_fault_however_the_description_is_quoted() {
    let project = Project::with(".gemini/skills/demo/SKILL.md", "---\ndescription: \"Sorts.\"\n---\nSort.\n");
    assert_eq!(found(&project), ["error name-missing"]);
}

#[test]
fn a_skill_that_the_instructions_or_its_winner_point_to_is_not_lost() {
    let grouped = in_repository(".claude/skills/tools/demo/SKILL.md", clean());
    assert_eq!(found(&grouped), ["error skill-not-discovered"]);
    let told = grouped.and("CLAUDE.md", "Read `.claude/skills/tools/demo/SKILL.md`.");
    assert_eq!(found(&told), ["advice skill-not-discovered"]);

    let beside = |body| in_repository(".gemini/skills/demo/SKILL.md", clean()).and(BUB, named("demo", body));
    assert_eq!(found(&beside("Sort.")), ["warning skill-shadowed"]);
    assert_eq!(found(&beside("Follow .gemini/skills/demo/SKILL.md.")), NOTHING);
}

#[test]
fn a_link_into_another_skill_is_advice() {
    let project = in_repository(PUBLISHED, named("demo", "Load `base`. Read the [filters](../base/filters.md)."));
    let project = project.and("skills/base/filters.md", "");
    assert_eq!(found(&project), ["warning link-escapes"]);
    assert_eq!(found(&project.and("skills/base/SKILL.md", named("base", ""))), ["advice link-escapes"]);
}

#[test]
fn an_archive_of_skills_is_skipped_and_an_installed_one_is_a_copy() {
    let broken = named("demo", BROKEN);
    let archive = in_repository("archived-skills/demo/SKILL.md", broken).and("skills/a/SKILL.md", named("a", ""));
    assert_eq!(found(&archive), NOTHING);
    let installed = skill("description: Sorts.\nmetadata:\n  github-tree-sha: f9a3") + BROKEN;
    assert_eq!(found(&in_repository(PUBLISHED, installed)), ["advice link-broken"]);
}

#[test]
fn a_variable_may_hold_a_command_in_single_quotes() {
    let body = "\n```sh\nSORT='python3 ./scripts/sort.py'\n```\n";
    let project = in_repository(PUBLISHED, named("demo", body)).and("skills/demo/scripts/sort.py", "print(4)\n");
    assert_eq!(found(&project), NOTHING);
}

#[cfg(unix)]
#[test]
fn a_page_that_is_a_link_has_its_paths_from_its_own_place() {
    let project = in_repository(PUBLISHED, named("demo", BROKEN)).and("manual/guide.md", "See [beds](beds.md).");
    let project = project.and("manual/beds.md", "").link("skills/demo/references/guide.md", "manual/guide.md");
    assert_eq!(found(&project), NOTHING);
}

#[test]
fn a_projects_skill_with_a_license_of_its_own_is_a_copy() {
    let licensed = |path: &str| in_repository(path, named("demo", BROKEN)).and(path.replace("SKILL.md", "LICENSE"), "");
    assert_eq!(found(&licensed(CLAUDE)), ["advice link-broken"]);
    assert_eq!(found(&licensed(PUBLISHED)), ["error link-broken"]);
}

#[test]
fn a_variant_for_an_agent_that_is_not_modelled_draws_only_advice() {
    let variant = in_repository(".kiro/skills/demo/SKILL.md", named("other", ""));
    assert_eq!(found(&variant), ["error name-mismatch"]);
    assert_eq!(found(&variant.and(CLAUDE, clean())), ["advice name-mismatch"]);
}

#[test]
fn a_stub_may_name_the_files_of_the_skills_real_copy() {
    let stub = in_repository(CLAUDE, named("demo", "Run `sh .agents/skills/demo/scripts/sort.sh`."));
    assert_eq!(found(&stub), ["warning link-broken"]);
    assert_eq!(found(&stub.and(BUB, clean()).and(".agents/skills/demo/scripts/sort.sh", "")), NOTHING);
}

#[test]
fn a_link_to_a_file_in_a_drawing_of_the_output_is_no_fault() {
    let with = |other: &str| {
        let body = format!("\n```\nbeds/\n├── {other}\n└── plan.md\n```\n\nIt has the [plan](./plan.md).");
        found(&in_repository(PUBLISHED, named("demo", &body)))
    };
    assert_eq!(with("index.md"), NOTHING);
    assert_eq!(with("SKILL.md"), ["error link-broken"]);
}

#[test]
fn a_folder_of_references_beside_skills_is_no_skill() {
    let with = |folder: &str| found(&in_repository(CLAUDE, clean()).and(format!(".claude/skills/{folder}/a.md"), "A"));
    assert_eq!(with("references"), NOTHING);
    assert_eq!(with("sowing"), ["error skill-file-missing"]);
}

#[test]
fn the_common_name_for_the_skills_folder_is_advice() {
    let with = |name: &str| found(&in_repository(CLAUDE, named("demo", &format!("Run `ls ${{{name}}}/`."))));
    assert_eq!(with("SKILL_DIR"), ["advice variable-unsupported"]);
    assert_eq!(with("CLAUDE_PLUGIN_ROOT"), ["warning variable-unsupported"]);
}

#[test]
fn a_variable_in_a_sample_of_code_stays_as_it_is() {
    let with = |language: &str| {
        let body = format!("\n```{language}\nsh ${{CLAUDE_PLUGIN_ROOT}}/sort.sh\n```\n");
        found(&in_repository(CLAUDE, named("demo", &body)))
    };
    assert_eq!(with("sh"), ["warning variable-unsupported"]);
    assert_eq!(with("json"), NOTHING);
}

#[test]
fn a_plugin_that_the_readme_calls_deprecated_needs_no_entry() {
    let entry = |name| format!(r#"{{"name": "{name}", "source": "./plugins/{name}"}}"#);
    let entries = [entry("beds"), entry("trays"), entry("tools")].join(",");
    let marketplace = format!(r#"{{"name": "garden", "owner": {{"name": "Garden"}}, "plugins": [{entries}]}}"#);
    let with_readme = |text: &str| {
        let mut project = in_repository(".claude-plugin/marketplace.json", marketplace.clone()).and("README.md", text);
        for name in ["beds", "trays", "tools", "pots"] {
            project = project.and(format!("plugins/{name}/skills/{name}/SKILL.md"), named(name, ""));
        }
        found(&project).contains(&"warning skill-not-discovered".to_owned())
    };
    assert!(with_readme("Install `pots`."));
    assert!(!with_readme("`pots` is deprecated."));
}

#[test]
fn a_part_of_a_variant_is_not_announced_by_the_skills_name() {
    let with_readme = |text: &str| {
        let project = in_repository(PUBLISHED, clean()).and("README.md", text);
        found(&project.and("flavors/web/demo/SKILL.md", "Sort in the browser.\n"))
    };
    assert_eq!(with_readme("Try `demo`."), ["advice frontmatter-missing"]);
    assert_eq!(with_readme("Try flavors/web/demo."), ["error frontmatter-missing"]);
}

#[test]
fn a_folder_of_variants_is_no_skill_that_has_lost_its_file() {
    let one = || in_repository(CLAUDE, clean()).and(".claude/skills/a/SKILL.en.md", named("a", ""));
    assert_eq!(found(&one()), ["error skill-file-missing"]);
    assert_eq!(found(&one().and(".claude/skills/a/SKILL.de.md", named("a", ""))), NOTHING);
}

#[test]
fn a_copy_that_only_the_stand_in_misses_is_advice() {
    let nested = || in_repository(".agents/skills/kit/demo/SKILL.md", clean()).and("CLAUDE.md", "");
    assert_eq!(found(&nested()), ["error skill-not-discovered"]);
    assert_eq!(found(&nested().and(".agents/skills/kit/demo/UPSTREAM.md", "")), ["advice skill-not-discovered"]);
}

#[test]
fn a_file_that_a_reference_only_mentions_is_advice() {
    let with = |line: &str| {
        let project = in_repository(PUBLISHED, named("demo", "Read `references/a.md`."));
        found(&project.and("skills/demo/references/a.md", format!("This is `references/a.md`.\n\n{line}")))
    };
    assert_eq!(with("See `references/b.md`."), ["warning link-broken"]);
    assert_eq!(with("| Trays | `references/b.md` |"), ["advice link-broken"]);
    assert_eq!(with("Read `references/b.md` when it exists."), NOTHING);
}

#[test]
fn what_lies_in_a_submodule_that_is_not_checked_out_is_not_missing() {
    let market = r#"{"name": "a", "owner": {"name": "a"}, "plugins": [
        {"name": "a", "source": "./"}, {"name": "b", "source": "./shed/plugin"}]}"#;
    let with_list = |list: &str| {
        let project = in_repository(PUBLISHED, named("demo", "Follow the [guide](../../shed/guide.md)."));
        let project = project.and(".claude-plugin/marketplace.json", market).and(".gitmodules", list);
        std::fs::create_dir(project.top.join("shed")).unwrap();
        project
    };
    let listed = || with_list("[submodule \"shed\"]\r\n\tpath = shed\r\n");
    let missing = ["error manifest-path-missing", "error link-broken"];
    assert_eq!(found(&listed()), NOTHING);
    assert_eq!(found(&listed().and("shed/README.md", "")), missing);
    assert_eq!(found(&with_list("[submodule \"barn\"]\n\tpath = barn\n")), missing);
    #[cfg(unix)]
    {
        let project = listed().link(".claude/skills/sow", "shed/sow");
        assert_eq!(found(&project), ["advice symlink-broken"]);
    }
}

#[test]
fn a_manifest_that_names_the_file_of_a_skill_that_loads_anyway_draws_advice() {
    let naming = |folder: &str| {
        let manifest = format!(r#"{{"name": "garden", "skills": ["./{folder}/demo/SKILL.md"]}}"#);
        found(&in_repository(&format!("{folder}/demo/SKILL.md"), clean()).and(".claude-plugin/plugin.json", manifest))
    };
    assert_eq!(naming("skills"), ["advice manifest-path-missing"]);
    assert_eq!(naming("tasks"), ["error manifest-path-missing"]);
}

#[test]
fn a_plugin_among_a_skills_templates_is_not_installed() {
    let with_plugin = |folder: &str| {
        let project = in_repository(PUBLISHED, clean()).and(format!("{folder}/.claude-plugin/plugin.json"), "{");
        found(&project.and(format!("{folder}/skills/a/SKILL.md"), named("a", "")))
    };
    assert!(with_plugin("plugins/a").contains(&"error manifest-invalid".to_owned()));
    for sample in ["skills/demo/templates/a", "skills/demo/evals/old/a"] {
        assert!(!with_plugin(sample).contains(&"error manifest-invalid".to_owned()), "{sample}");
    }
}

#[test]
fn a_snapshot_or_a_page_for_agents_draws_only_advice() {
    let project = || in_repository(PUBLISHED, clean()).and("README.md", "Skills for the garden.");
    let snapshot = project().and("skills/demo-workspace/old/SKILL.md", named("demo", "Old."));
    assert!(found(&snapshot).iter().all(|found| found.starts_with("advice")));
    let page = project().and("src/kernel/SKILL.md", "# Kernel\n").and("AGENTS.md", "Read src/kernel/SKILL.md.");
    assert!(found(&page).contains(&"advice frontmatter-missing".to_owned()));
    assert!(found(&page.and("src/kernel/UPSTREAM.md", "")).contains(&"advice frontmatter-missing".to_owned()));
    assert_eq!(found(&in_repository("templates/skill/SKILL.md", clean())), ["advice name-mismatch"]);
}

#[test]
fn an_install_path_is_advice_if_a_script_or_a_host_puts_the_skill_there() {
    let with_root = |root: &str| {
        let body = format!("Read `{root}/demo/notes.md`.");
        in_repository(PUBLISHED, named("demo", &body)).and("skills/demo/notes.md", "Notes")
    };
    let script = "cp -r skills/* $HOME/.claude/skills\n";
    assert_eq!(found(&with_root("~/.claude/skills").and("install.sh", script)), ["advice path-hardcoded"]);
    let hosted = |readme: &str| found(&with_root("/mnt/skills/user").and("README.md", readme));
    assert_eq!(hosted("Upload them to Claude.ai."), ["advice path-hardcoded"]);
    assert_eq!(hosted("Skills for any agent."), ["warning path-hardcoded"]);
}

#[test]
fn a_skill_that_is_switched_off_and_not_listed_is_advice() {
    let shut = skill("description: Sorts.\ndisable-model-invocation: true\nuser-invocable: false");
    let with_readme = |text: &str| found(&in_repository(CLAUDE, shut.clone()).and("README.md", text));
    assert_eq!(with_readme("Skills: sow, water."), ["advice skill-unreachable"]);
    assert_eq!(with_readme("Skills: sow, demo."), ["error skill-unreachable"]);
    assert_eq!(with_readme("A garden planner."), ["error skill-unreachable"]);
}

#[test]
fn many_copies_that_differ_were_adapted() {
    let with_apart = |apart: usize| {
        let mut project = Project::with(".codex/config.toml", "");
        for number in 0..14 {
            let name = format!("tray-{number}");
            let body = if number < apart { "Fetch it." } else { "" };
            project = project
                .and(format!(".agents/skills/{name}/SKILL.md"), named(&name, ""))
                .and(format!(".claude/skills/{name}/SKILL.md"), named(&name, body));
        }
        found(&project)
    };
    assert_eq!(with_apart(5), ["warning mirror-drift"; 5]);
    assert_eq!(with_apart(6), ["advice mirror-drift"; 6]);
}

#[test]
fn a_command_with_the_skills_own_body_loses_nothing() {
    let with_command = |text: String| {
        let plugin = in_repository(PUBLISHED, named("demo", "By month."));
        found(&plugin.and(".claude-plugin/plugin.json", r#"{"name": "garden"}"#).and("commands/demo.md", text))
    };
    assert_eq!(with_command(named("sort", "By month.").replace('\n', "\r\n")), NOTHING);
    assert_eq!(with_command(named("sort", "By colour.")), ["warning skill-shadowed"]);
}

#[test]
fn a_repository_may_be_its_owners_home_folder_of_skills() {
    let project = in_repository("demo/SKILL.md", named("demo", "Read `~/.claude/skills/demo/notes.md`."));
    let project = project.and("demo/notes.md", "Notes");
    assert_eq!(found(&project), ["advice path-hardcoded"]);
    assert_eq!(found(&project.and("README.md", "Skills for any agent.")), ["warning path-hardcoded"]);
}

#[test]
fn a_block_that_says_where_a_script_is_runs_nothing() {
    let with_block = |block: &str| {
        let body = format!("{block}\n```\n\nRun `python3 scripts/a.py`.");
        found(&Project::with(CLAUDE, named("demo", &body)).and(".claude/skills/demo/scripts/a.py", "print(4)\n"))
    };
    assert_eq!(with_block("```\n${CLAUDE_SKILL_DIR}/scripts/a.py"), NOTHING);
    assert!(with_block("```sh\n${CLAUDE_SKILL_DIR}/scripts/a.py").contains(&"error shebang-invalid".to_owned()));
}

#[test]
fn a_marketplace_in_test_data_is_skipped_below_a_real_one() {
    let market = |source: &str| {
        format!(r#"{{"name": "a", "owner": {{"name": "a"}}, "plugins": [{{"name": "a", "source": "{source}"}}]}}"#)
    };
    let offering = |source: &str| {
        let project = in_repository(PUBLISHED, clean()).and(".claude-plugin/marketplace.json", market(source));
        let project = project.and("evals/.claude-plugin/marketplace.json", market("./old"));
        found(&project.and("evals/old/skills/a/SKILL.md", named("a", BROKEN)))
    };
    assert_eq!(offering("./"), NOTHING);
    assert!(offering("./evals/old").contains(&"error link-broken".to_owned()));
}
