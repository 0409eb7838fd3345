//! The `frontdoor` command, with the built-in frontends.

use std::process::ExitCode;

use frontdoor_sdk::tree_sitter;
use mimalloc::{MiMalloc, sys};

/// A compiler makes millions of small objects, and the C library's allocator is slow at that.
#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

fn main() -> ExitCode {
    let allocator = tree_sitter::Allocator {
        malloc: sys::mi_malloc,
        calloc: sys::mi_calloc,
        realloc: sys::mi_realloc,
        free: sys::mi_free,
    };
    // SAFETY: they are one allocator's, and nothing has used tree-sitter yet.
    unsafe { tree_sitter::set_allocator(Some(allocator)) };

    // Mesa's layer for choosing among GPUs looks for a desktop, and complains on stderr if there is
    // none. Adapters are ranked here anyway.
    if ["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT"].iter().all(|it| std::env::var_os(it).is_none())
    {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    frontdoor_cli::main(frontdoor_cli::built_in())
}
