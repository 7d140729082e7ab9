//! Builds the bridge to Detour if the library is installed, and sets `cfg(detour)` if so.

const BRIDGES: [&str; 2] = ["src/peers/detour.cpp", "src/crowds/detour.cpp"];
const LIBRARIES: [&str; 2] = ["DetourCrowd", "Detour"];

fn main() {
    println!("cargo::rustc-check-cfg=cfg(detour)");
    BRIDGES.iter().for_each(|bridge| println!("cargo::rerun-if-changed={bridge}"));
    match cc::Build::new().cpp(true).std("c++17").files(BRIDGES).cargo_warnings(false).try_compile("bridges") {
        Ok(()) => {
            println!("cargo::rustc-cfg=detour");
            LIBRARIES.iter().for_each(|library| println!("cargo::rustc-link-lib={library}"));
        }
        Err(_) => {
            println!("cargo::warning=Detour is left out: it needs a C++ compiler and librecast-dev");
            // A file that does not exist makes Cargo look for the library again at the next build.
            println!("cargo::rerun-if-changed=detour-is-missing");
        }
    }
}
