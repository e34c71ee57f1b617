fn main() -> std::process::ExitCode {
    stacklens::run_command_line()
}
