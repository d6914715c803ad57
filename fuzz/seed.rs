//! Writes each target's seeds, which come from real runs, to `corpus/`.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    for target in torchpass_fuzz::harness::TARGETS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target.name);
        fs::create_dir_all(&folder)?;
        for (index, seed) in (target.seeds)().iter().enumerate() {
            fs::write(folder.join(format!("seed-{index}")), seed)?;
        }
    }
    Ok(())
}
