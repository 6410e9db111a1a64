//! Ctrl-C as a request to stop and answer.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// The handlers are installed for the rest of the process, by a command's one piece of long work.
static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let pressed = Arc::new(AtomicBool::new(false));
    // A second press ends the process, as any press does if the handlers cannot be installed.
    let _ = flag::register_conditional_default(SIGINT, Arc::clone(&pressed))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&pressed)));
    pressed
});

/// Notes the first Ctrl-C, which then does not end the process.
pub(super) struct CtrlC(&'static AtomicBool);

impl CtrlC {
    pub fn catch() -> Self {
        Self(&PRESSED)
    }

    pub fn was_pressed(&self) -> bool {
        self.0.load(SeqCst)
    }
}
