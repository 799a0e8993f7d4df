# For the pre-commit framework. `args` replaces the folder to check.
- id: proofhouse
  name: Proofhouse
  description: Validate the weapon, shield and fault definitions.
  # In a commit it judges what is staged. Under `pre-commit run --all-files` it judges the files on disk.
  entry: proofhouse check --staged-in-commit
  args: ["."]
  language: system
  pass_filenames: false
  # Deleting a file can break others, and the framework lists no deleted files.
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
