#[cfg(feature = "mimalloc")]
mod allocator;

fn main() -> std::process::ExitCode {
    #[cfg(feature = "mimalloc")]
    allocator::keep_freed_memory_for_a_second();
    logtriage::cli::main()
}
