//! The `bungalow` program.

fn main() -> std::process::ExitCode {
    bungalow::run_program()
}
