//! Has the program built again when a built-in file comes or goes, and gives it its resources on Windows.

/// Windows opens no console for a program with this manifest, yet a shell still waits for a command and shows its
/// output. A program of the "windows" subsystem would lose that.
const MANIFEST: &str = r#"<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
<application xmlns="urn:schemas-microsoft-com:asm.v3"><windowsSettings>
<consoleAllocationPolicy xmlns="http://schemas.microsoft.com/SMI/2024/WindowsSettings">detached</consoleAllocationPolicy>
</windowsSettings></application>
</assembly>"#;

const ICON: &str = "src/app/icon/transfuge.ico";

fn main() -> std::io::Result<()> {
    for path in ["variants", "puzzles", "scripts", ICON] {
        println!("cargo::rerun-if-changed={path}");
    }
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        winresource::WindowsResource::new().set_icon(ICON).set_manifest(MANIFEST).compile()?;
    }
    Ok(())
}
