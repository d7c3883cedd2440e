//! The `chomp-judge` program.

fn main() -> std::process::ExitCode {
    chomp_judge::main()
}
