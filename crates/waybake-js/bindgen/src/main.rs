//! `waybake-bindgen MODULE.wasm FOLDER NAME [DEAD...]` writes `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm` into the folder.
//!
//! Functions whose names begin with a `DEAD` become traps, and all that only they called is left out.

use std::{env, error::Error};
use walrus::{FunctionKind, Module};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [module, folder, name, dead @ ..] = &arguments[..] else {
        return Err("usage: waybake-bindgen MODULE.wasm FOLDER NAME [DEAD...]".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).omit_default_module_path(true);
    let mut output = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    if !dead.is_empty() {
        cut(output.wasm_mut(), dead);
    }
    Ok(output.emit(folder)?)
}

fn cut(module: &mut Module, dead: &[String]) {
    for function in module.funcs.iter_mut() {
        // A crate's name may carry a hash, as in `core[1f2e]::fmt`.
        let name: String = function.name.as_deref().unwrap_or_default().split(['[', ']']).step_by(2).collect();
        if let FunctionKind::Local(local) = &mut function.kind
            && dead.iter().any(|start| name.starts_with(start))
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    walrus::passes::gc::run(module);
}
