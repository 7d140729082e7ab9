//! Writes `include/waybake.h` and `csharp/Runtime/Generated` from the library's source and the runtime's tables of names.
//!
//! With `--check` it fails if that changes any of them.

mod tables;

use std::{env, error::Error, fs, path::Path};

const HEADER: &str = "include/waybake.h";
const NATIVE: &str = "csharp/Runtime/Generated/Native.cs";
const NAMES: &str = "csharp/Runtime/Generated/Names.cs";

/// The types of `shapes.rs`, which the C# layer declares itself.
const SHAPES: &str = "using WaybakePoint = Waybake.Point;
using WaybakeLine = Waybake.Line;
using WaybakeTriangle = Waybake.Triangle;
using WaybakeMover = Waybake.MoverId;";

fn main() -> Result<(), Box<dyn Error>> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    let contents = || [HEADER, NATIVE, NAMES].map(|path| fs::read(path).ok());
    let before = contents();
    write_header()?;
    write_native()?;
    fs::write(NAMES, tables::in_csharp())?;
    if env::args().any(|argument| argument == "--check") && contents() != before {
        return Err("the generated files were out of date, and have been written again".into());
    }
    Ok(())
}

fn write_header() -> Result<(), Box<dyn Error>> {
    let mut config = cbindgen::Config::from_file("generator/cbindgen.toml")?;
    let manifest: toml::Table = fs::read_to_string("../../Cargo.toml")?.parse()?;
    let version = manifest["workspace"]["package"]["version"].as_str().ok_or("the workspace has no version")?;
    config.after_includes = Some(format!("\n#define WAYBAKE_VERSION \"{version}\"\n{}", tables::in_c()));
    cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate()?.write_to_file(HEADER);
    Ok(())
}

fn write_native() -> Result<(), Box<dyn Error>> {
    let mut sources = fs::read_dir("src")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    sources.retain(|path| !path.ends_with("shapes.rs"));
    sources.sort();
    sources
        .iter()
        .fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file)
        .csharp_file_header(SHAPES)
        .csharp_namespace("Waybake")
        .csharp_class_name("Native")
        .csharp_dll_name("waybake_c")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_generate_const_filter(|name| name.starts_with("WAYBAKE_"))
        .generate_csharp_file(NATIVE)
}
