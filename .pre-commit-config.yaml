# Local hooks, so that a commit is judged by the code in it and not by the last release.
repos:
  - repo: local
    hooks:
      - id: cargo-fmt
        name: cargo fmt
        language: system
        entry: cargo fmt --check
        types: [rust]
        pass_filenames: false

      - id: skillsure
        name: skillsure
        language: system
        entry: cargo run --quiet -- check
        always_run: true
        pass_filenames: false
