# For the pre-commit framework. `args` replaces the folder to check.
- id: proofhouse
  name: Proofhouse
  description: Validate the staged weapon, shield and fault definitions.
  entry: proofhouse check --staged
  args: ["."]
  language: system
  pass_filenames: false
  # Deleting a file can break others, and the framework lists no deleted files.
  always_run: true
