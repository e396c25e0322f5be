//! Whether a window can open. With no display, highgui aborts the process instead of failing.

use anyhow::Result;

/// Knocks at the X server, and says why if nobody answers.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn check_display() -> Result<()> {
    use std::sync::mpsc;
    use std::time::Duration;
    use std::{env, thread};

    use anyhow::ensure;

    /// A frozen server or a dead tunnel never answers at all.
    const PATIENCE: Duration = Duration::from_secs(3);
    let display = env::var_os("DISPLAY").unwrap_or_default();
    ensure!(!display.is_empty(), "DISPLAY is not set");
    let (answer, answered) = mpsc::channel();
    thread::spawn(move || {
        let connection = x11rb::connect(None);
        if answer.send(connection.is_ok()).is_ok() {
            // A server resets when its last client leaves, and would then turn highgui away.
            std::mem::forget(connection);
        }
    });
    ensure!(answered.recv_timeout(PATIENCE) == Ok(true), "DISPLAY={} does not answer", display.display());
    Ok(())
}

/// macOS and Windows always have a desktop.
#[cfg(not(all(unix, not(target_os = "macos"))))]
pub fn check_display() -> Result<()> {
    Ok(())
}
