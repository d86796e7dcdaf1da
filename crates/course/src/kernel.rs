//! The launcher: starts evcxr_jupyter in a warm build folder, and clears up after it.

use std::env;
use std::os::unix::process::{CommandExt, parent_id};
use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::layout::Layout;
use crate::slot::Slot;
use crate::{process, warm};

const TICK: Duration = Duration::from_millis(100);
const TICKS_PER_SWEEP: u64 = 300;

pub fn launch(layout: &Layout, connection_file: &Path) -> Result<()> {
    let starter = parent_id();
    let slot = Slot::claim(layout)?;
    {
        let _turn = process::lock(&layout.warm())?;
        if !layout.read_only {
            warm::refresh(layout)?;
        }
        slot.fill(&layout.warm())?;
    }
    let mut evcxr = evcxr(layout, &slot, connection_file)
        .spawn()
        .context("cannot start evcxr_jupyter; run ./course doctor")?;
    let ended = watch(&mut evcxr, starter, &slot);
    let _ = evcxr.kill();
    drop(slot);
    stop_the_rest();
    ended
}

/// A cell in an endless loop would outlive evcxr. Jupyter gives each kernel a process group of its own,
/// so signalling ours reaches that cell and nothing else.
fn stop_the_rest() {
    // SAFETY: none of these calls takes a pointer.
    unsafe {
        if libc::getpgrp() == libc::getpid() {
            libc::signal(libc::SIGTERM, libc::SIG_IGN);
            libc::kill(0, libc::SIGTERM);
        }
    }
}

fn evcxr(layout: &Layout, slot: &Slot, connection_file: &Path) -> Command {
    let mut path = layout.root.join("scripts/kernel-shims").into_os_string();
    path.push(":");
    path.push(env::var_os("PATH").unwrap_or_default());
    let mut command = Command::new(layout.evcxr_jupyter());
    command
        .arg("--control_file")
        .arg(connection_file)
        .env("PATH", path)
        .env("EVCXR_TMPDIR", slot.folder.join(warm::CELL_CRATE))
        .env("EVCXR_CONFIG_DIR", &slot.folder)
        // Set-up fetched every crate. Without this, each start would wait on the network.
        .env("CARGO_NET_OFFLINE", "true");
    // If we are killed, evcxr must not go on building in a slot that others now take for free.
    // SAFETY: prctl is safe to call between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
    command
}

/// Returns when evcxr ends, or when whoever started us has died without shutting us down.
fn watch(evcxr: &mut Child, starter: u32, slot: &Slot) -> Result<()> {
    for tick in 1.. {
        if let Some(status) = evcxr.try_wait()? {
            ensure!(status.success(), "the kernel ended with {status}");
            break;
        }
        if parent_id() != starter {
            break;
        }
        if tick % TICKS_PER_SWEEP == 0 {
            slot.sweep();
        }
        sleep(TICK);
    }
    Ok(())
}
