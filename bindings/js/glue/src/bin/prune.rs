//! Copies a module without the exports whose names start with a prefix, and without the code that
//! only they reach. The same JavaScript still calls the rest.

use anyhow::{Result, bail};
use walrus::{ModuleConfig, passes};

fn main() -> Result<()> {
    let [_, prefix, source, copy] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: prune PREFIX MODULE.wasm COPY.wasm");
    };
    let mut module = ModuleConfig::new().generate_producers_section(false).parse_file(source)?;
    let unwanted = module.exports.iter().filter(|export| export.name.starts_with(prefix));
    for id in Vec::from_iter(unwanted.map(|export| export.id())) {
        module.exports.delete(id);
    }
    passes::gc::run(&mut module);
    module.emit_wasm_file(copy)
}
