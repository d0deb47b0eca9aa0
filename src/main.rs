//! The `bungalow` program: commands for scripts, and the screen.

mod cli;
mod comparison;
mod store;
mod tui;

fn main() -> std::process::ExitCode {
    store::catch_file_size_signal();
    cli::run()
}
