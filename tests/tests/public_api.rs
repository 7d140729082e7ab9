//! The public API is frozen once it is released, so every change to it must show in a committed listing.

use std::{fs, path::Path, process::Command};

#[test]
#[ignore = "it reads rustdoc's unstable JSON, whose format suits one version of Rust; .ci/run runs it"]
fn the_public_api_is_as_listed() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let target = root.join("target/public-api");
    let documented = Command::new(env!("CARGO"))
        .args(["doc", "--no-deps", "-p", "waybake", "-p", "waybake-baker", "--target-dir"])
        .arg(&target)
        .envs([("RUSTC_BOOTSTRAP", "1"), ("RUSTDOCFLAGS", "-Z unstable-options --output-format json")])
        .current_dir(root)
        .status();
    assert!(documented.unwrap().success());

    for name in ["waybake", "waybake-baker"] {
        let json = target.join(format!("doc/{}.json", name.replace('-', "_")));
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build().unwrap().to_string();
        // What the compiler promises by itself is left out, apart from being fit for threads.
        let is_promise = |line: &&str| !["Freeze", "Unpin", "UnwindSafe"].iter().any(|marker| line.contains(marker));
        let api: String = api.lines().filter(is_promise).flat_map(|line| [line, "\n"]).collect();
        let listing = root.join("crates").join(name).join("public-api.txt");
        if std::env::var_os("WAYBAKE_UPDATE").is_some() {
            fs::write(&listing, &api).unwrap();
        }
        let listed = fs::read_to_string(listing).unwrap();
        let only_in = |one: &str, other: &str| {
            one.lines().filter(|line| !other.lines().any(|known| known == *line)).collect::<Vec<_>>().join("\n")
        };
        let (gone, new) = (only_in(&listed, &api), only_in(&api, &listed));
        assert!(
            api == listed,
            "{name} has lost\n{gone}\nand gained\n{new}\nIf that is meant, run this test with WAYBAKE_UPDATE=1."
        );
    }
}
