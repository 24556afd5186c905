//! The `skillsure` binary.

// musl's allocator serialises threads. Elsewhere the system's starts sooner, which matters more.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    skillsure::cli::main()
}
