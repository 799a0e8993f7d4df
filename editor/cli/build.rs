//! Gives the programs for Windows their icon and version details.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=packaging/proofhouse.ico");
    println!("cargo::rerun-if-changed=packaging/proofhouse.manifest");
    #[cfg(feature = "windows-package")]
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        winresource::WindowsResource::new()
            .set_icon("packaging/proofhouse.ico")
            .set_manifest_file("packaging/proofhouse.manifest")
            .set("ProductName", "Proofhouse")
            .set("FileDescription", "Proofhouse")
            .set("LegalCopyright", "The Proofhouse project, under MIT or Apache-2.0")
            .compile()?;
    }
    Ok(())
}
