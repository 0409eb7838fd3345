//! The `frontdoor` command, with the built-in frontends.

use std::process::ExitCode;

fn main() -> ExitCode {
    // Mesa's layer for choosing among GPUs looks for a desktop, and complains on stderr if there is
    // none. Adapters are ranked here anyway.
    if ["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT"].iter().all(|it| std::env::var_os(it).is_none())
    {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    frontdoor_cli::main(frontdoor_cli::built_in())
}
