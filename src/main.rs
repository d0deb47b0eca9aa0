//! The `bungalow` program: commands for scripts, and the screen.

mod cli;
mod comparison;
mod store;
mod tui;

fn main() -> std::process::ExitCode {
    store::survive_size_limits();
    cli::run()
}
