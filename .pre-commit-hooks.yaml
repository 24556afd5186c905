# pre-commit passes no deleted file to a hook, and a deleted or renamed file is what breaks a link.
# So both hooks run on every commit and check the whole repository.
- id: skillsure
  name: skillsure
  description: Check Agent Skills
  language: rust
  entry: skillsure check
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: skillsure-fix
  name: skillsure --fix
  description: Check Agent Skills and apply the safe fixes
  language: rust
  entry: skillsure check --fix
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
