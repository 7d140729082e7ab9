//! Every change to the Rust API must show in a committed listing, and none may break what has been released.

mod released;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

const CRATES: [&str; 2] = ["waybake", "waybake-baker"];

/// The name of each crate, with the listing of its API as the source has it now.
static CURRENT: LazyLock<[(&str, String); CRATES.len()]> = LazyLock::new(|| {
    let target = root().join("target/public-api");
    let documented = Command::new(env!("CARGO"))
        .args(["doc", "--no-deps", "--target-dir"])
        .arg(&target)
        .args(CRATES.iter().flat_map(|name| ["-p", name]))
        .envs([("RUSTC_BOOTSTRAP", "1"), ("RUSTDOCFLAGS", "-Z unstable-options --output-format json")])
        .current_dir(root())
        .status();
    assert!(documented.unwrap().success());
    CRATES.map(|name| (name, listing(target.join(format!("doc/{}.json", name.replace('-', "_"))))))
});

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn listing(rustdoc_json: PathBuf) -> String {
    let api = public_api::Builder::from_rustdoc_json(rustdoc_json).omit_blanket_impls(true).build().unwrap();
    // What the compiler promises by itself is left out, apart from being fit for threads.
    let is_promise = |line: &&str| !["Freeze", "Unpin", "UnwindSafe"].iter().any(|marker| line.contains(marker));
    api.to_string().lines().filter(is_promise).flat_map(|line| [line, "\n"]).collect()
}

#[test]
#[ignore = "it reads rustdoc's unstable JSON, whose format suits one version of Rust; .ci/run runs it"]
fn the_public_api_is_as_listed() {
    for (name, api) in &*CURRENT {
        let listing = root().join("crates").join(name).join("public-api.txt");
        if std::env::var_os("WAYBAKE_UPDATE").is_some() {
            fs::write(&listing, api).unwrap();
        }
        let listed = fs::read_to_string(listing).unwrap();
        let only_in = |one: &str, other: &str| {
            one.lines().filter(|line| !other.lines().any(|known| known == *line)).collect::<Vec<_>>().join("\n")
        };
        let (gone, new) = (only_in(&listed, api), only_in(api, &listed));
        assert!(
            *api == listed,
            "{name} has lost\n{gone}\nand gained\n{new}\nIf that is meant, run this test with WAYBAKE_UPDATE=1."
        );
    }
}

#[test]
#[ignore = "it reads rustdoc's unstable JSON, whose format suits one version of Rust; .ci/run runs it"]
fn all_that_was_released_is_still_there() {
    let mut breaks = Vec::new();
    let mut listings = 0;
    for release in fs::read_dir(root().join("data/frozen/api")).unwrap() {
        let release = release.unwrap();
        for (name, api) in &*CURRENT {
            // A crate may be younger than a release.
            let frozen = release.path().join(format!("{name}.txt"));
            if frozen.exists() {
                let found = released::breaks(name, &fs::read_to_string(frozen).unwrap(), api);
                breaks.extend(found.iter().map(|reason| format!("since {}, {reason}", release.file_name().display())));
                listings += 1;
            }
        }
    }
    assert!(listings >= CRATES.len(), "the frozen listings are missing");
    assert!(breaks.is_empty(), "{}\nWhat is released must keep working: put it back.", breaks.join("\n"));
}
