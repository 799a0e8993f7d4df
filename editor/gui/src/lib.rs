pub fn run(_: Option<std::path::PathBuf>, _: proofhouse_project::Options) -> Result<(), String> {
    Err("x".into())
}
