//! A kernel's own copy of the warm build.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::layout::Layout;
use crate::{process, warm};

/// A build folder that is ours while we live. The lock dies with us, however we die.
pub struct Slot {
    pub folder: PathBuf,
    _held: File,
}

impl Slot {
    /// Claims an empty slot, and deletes those that killed kernels left behind.
    pub fn claim(layout: &Layout) -> Result<Self> {
        let slots = layout.own.join("kernels");
        let _turn = process::lock(&slots)?;
        for entry in fs::read_dir(&slots)? {
            let folder = entry?.path();
            if process::try_lock(&folder)?.is_some() {
                // A dying compiler may still be writing there. The next kernel will try again.
                let _ = fs::remove_dir_all(&folder);
            }
        }
        let mut names = (0..).map(|number: u32| slots.join(number.to_string()));
        let folder = names
            .find(|folder| !folder.exists())
            .context("no free slot")?;
        Ok(Self {
            _held: process::lock(&folder)?,
            folder,
        })
    }

    /// Copies the warm build in. File times are kept, or Cargo would compile everything again.
    pub fn fill(&self, warm: &Path) -> Result<()> {
        let wanted = |entry: &walkdir::DirEntry| entry.file_name() != "incremental";
        for entry in WalkDir::new(warm).into_iter().filter_entry(wanted) {
            let entry = entry?;
            let copy = self.folder.join(entry.path().strip_prefix(warm)?);
            if entry.file_type().is_dir() {
                fs::create_dir_all(copy)?;
            } else {
                fs::copy(entry.path(), &copy).with_context(|| {
                    format!("cannot write {}; is the disk full?", copy.display())
                })?;
                File::open(&copy)?.set_modified(entry.metadata()?.modified()?)?;
            }
        }
        Ok(())
    }

    /// Deletes the compiled cells that evcxr has long since loaded. It would keep every one.
    pub fn sweep(&self) {
        let target = self.folder.join(warm::CELL_CRATE).join("target");
        for entry in WalkDir::new(target).max_depth(4).into_iter().flatten() {
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            if entry.file_name().to_string_lossy().starts_with("libcode_")
                && age().is_some_and(|age| age > Duration::from_secs(60))
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}
